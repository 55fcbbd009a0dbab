import { InputError } from '@backstage/errors';
import type { Request } from 'express';
import type { Call } from '../access/Gate';
import { allowedActions } from './operations/allowedActions';
import { create, preflight, render } from './operations/create';
import {
  issueKubeconfig,
  issueWorkloadToken,
  revealKubeadminPassword,
  revokeKubeconfigs,
} from './operations/credentials';
import { findReadable } from './operations/findCluster';
import { getOverview } from './operations/getOverview';
import {
  clearInfrastructure,
  listInfrastructure,
} from './operations/infrastructure';
import { force, remove } from './operations/remove';
import { preflightUpdate, update } from './operations/update';
import {
  getCatalogFeed,
  getQuota,
  getTimeline,
  listClusters,
  listProfiles,
} from './operations/views';
import type { Services } from './Services';

export interface Route {
  method: 'get' | 'post' | 'patch' | 'delete';
  path: string;
  /** 200 by default. */
  status?: number;
  handle(
    services: Services,
    call: Call,
    request: Request,
  ): Promise<object | void>;
}

/** A `uid` that cannot be read must not be taken for none, which would mean any cluster of that name. */
function uidOf({ query: { uid } }: Request): string | undefined {
  if (uid !== undefined && (typeof uid !== 'string' || uid.trim() === '')) {
    throw new InputError("uid: give the cluster's UID once, or leave it out.");
  }
  return uid?.trim();
}

export const ROUTES: Route[] = [
  {
    method: 'get',
    path: '/identity',
    handle: ({ gate }, call) => gate.identify(call),
  },
  { method: 'get', path: '/profiles', handle: listProfiles },
  {
    method: 'get',
    path: '/quota',
    handle: (services, call, { query }) => getQuota(services, call, query),
  },
  {
    method: 'get',
    path: '/clusters',
    handle: (services, call, { query }) => listClusters(services, call, query),
  },
  {
    method: 'get',
    path: '/clusters/:id',
    handle: async (services, call, { params }) =>
      (await findReadable(services, call, params.id)).cluster,
  },
  {
    method: 'get',
    path: '/clusters/:id/health',
    handle: async (services, call, { params }) =>
      (await findReadable(services, call, params.id)).health,
  },
  {
    method: 'get',
    path: '/clusters/:id/timeline',
    handle: (services, call, { params }) =>
      getTimeline(services, call, params.id),
  },
  {
    method: 'get',
    path: '/clusters/:id/actions',
    handle: async (services, call, { params }) =>
      allowedActions(
        services,
        call,
        await findReadable(services, call, params.id),
      ),
  },
  {
    method: 'get',
    path: '/clusters/:id/overview',
    handle: (services, call, { params }) =>
      getOverview(services, call, params.id),
  },
  {
    method: 'post',
    path: '/preflight',
    handle: (services, call, { body }) => preflight(services, call, body),
  },
  {
    method: 'post',
    path: '/render',
    handle: (services, call, { body }) => render(services, call, body),
  },
  {
    method: 'post',
    path: '/clusters',
    status: 201,
    handle: (services, call, request) =>
      create(services, call, request.body, request.get('idempotency-key')),
  },
  {
    method: 'post',
    path: '/clusters/:id/preflight',
    handle: (services, call, { params, body }) =>
      preflightUpdate(services, call, params.id, body),
  },
  {
    method: 'patch',
    path: '/clusters/:id',
    handle: (services, call, request) =>
      update(services, call, request.params.id, request.body, uidOf(request)),
  },
  {
    method: 'delete',
    path: '/clusters/:id',
    status: 202,
    handle: (services, call, request) =>
      remove(services, call, request.params.id, uidOf(request)),
  },
  {
    method: 'post',
    path: '/clusters/:id/force-finalizer',
    handle: (services, call, { params, body }) =>
      force(services, call, params.id, body),
  },
  {
    method: 'post',
    path: '/clusters/:id/kubeconfig',
    handle: (services, call, { params, body }) =>
      issueKubeconfig(services, call, params.id, body),
  },
  {
    method: 'delete',
    path: '/clusters/:id/kubeconfig',
    handle: (services, call, { params }) =>
      revokeKubeconfigs(services, call, params.id),
  },
  {
    method: 'post',
    path: '/clusters/:id/kubeadmin-password',
    handle: (services, call, { params }) =>
      revealKubeadminPassword(services, call, params.id),
  },
  {
    method: 'post',
    path: '/clusters/:id/workload-token',
    handle: (services, call, { params }) =>
      issueWorkloadToken(services, call, params.id),
  },
  { method: 'get', path: '/infrastructure', handle: listInfrastructure },
  {
    method: 'delete',
    path: '/infrastructure/:profile/:name/hold',
    status: 204,
    handle: (services, call, { params }) =>
      clearInfrastructure(services, call, params.profile, params.name),
  },
  { method: 'get', path: '/catalog-feed', handle: getCatalogFeed },
];
