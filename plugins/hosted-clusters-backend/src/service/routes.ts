import { InputError } from '@backstage/errors';
import { clusterAccessPermission } from 'backstage-plugin-hosted-clusters-common';
import type { Request } from 'express';
import type { Call, Gate } from '../access/Gate';
import { allowedActions } from './operations/allowedActions';
import { create, CREATION, preflight, render } from './operations/create';
import {
  issueKubeconfig,
  issueWorkloadToken,
  revealKubeadminPassword,
  revokeKubeconfigs,
} from './operations/credentials';
import { findReadable } from './operations/findCluster';
import { getOverview } from './operations/getOverview';
import {
  clearInfrastructureHold,
  listInfrastructure,
} from './operations/infrastructure';
import { DELETION, force, FORCING, remove } from './operations/remove';
import { preflightUpdate, update, UPDATE } from './operations/update';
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
  /** True when `?uid` says which cluster is meant. */
  takesUid?: boolean;
  /** How a write is audited when it cannot be read, and so never reaches its operation. */
  audit?: Parameters<Gate['write']>[1];
  handle(
    services: Services,
    call: Call,
    request: Request,
  ): Promise<object | void>;
}

function uidOf({ query: { uid } }: Request): string | undefined {
  return (typeof uid === 'string' && uid.trim()) || undefined;
}

/** Why a request cannot be read, if so. */
function faultOf({ takesUid }: Route, request: Request): Error | undefined {
  if (request.body instanceof Error) {
    return request.body;
  }
  // A `uid` that cannot be read must not be taken for none, which would mean any cluster of that name.
  return takesUid && request.query.uid !== undefined && !uidOf(request)
    ? new InputError("uid: give the cluster's UID once, or leave it out.")
    : undefined;
}

function refusingFaults(route: Route): Route {
  return {
    ...route,
    handle(services, call, request) {
      const fault = faultOf(route, request);
      if (!fault) {
        return route.handle(services, call, request);
      }
      const refuse = (): Promise<never> => Promise.reject(fault);
      const meta = { cluster: request.params.id };
      return route.audit
        ? services.gate.write(call, { ...route.audit, meta }, refuse)
        : refuse();
    },
  };
}

const CREDENTIAL = {
  permission: clusterAccessPermission,
  severity: 'high',
} as const;

const TABLE: Route[] = [
  {
    method: 'get',
    path: '/identity',
    handle: ({ gate }, call) => gate.identifyReader(call),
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
    audit: CREATION,
    handle: (services, call, request) =>
      create(services, call, request.body, {
        key: request.get('idempotency-key'),
      }),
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
    takesUid: true,
    audit: UPDATE,
    handle: (services, call, request) =>
      update(services, call, request.params.id, request.body, uidOf(request)),
  },
  {
    method: 'delete',
    path: '/clusters/:id',
    status: 202,
    takesUid: true,
    audit: DELETION,
    handle: (services, call, request) =>
      remove(services, call, request.params.id, uidOf(request)),
  },
  {
    method: 'post',
    path: '/clusters/:id/force-finalizer',
    audit: FORCING,
    handle: (services, call, { params, body }) =>
      force(services, call, params.id, body),
  },
  {
    method: 'post',
    path: '/clusters/:id/kubeconfig',
    audit: { ...CREDENTIAL, eventId: 'kubeconfig-issue' },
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
    audit: { ...CREDENTIAL, eventId: 'kubeadmin-password-reveal' },
    handle: (services, call, { params }) =>
      revealKubeadminPassword(services, call, params.id),
  },
  {
    method: 'post',
    path: '/clusters/:id/workload-token',
    audit: {
      ...CREDENTIAL,
      eventId: 'workload-token-issue',
      severity: 'medium',
    },
    handle: (services, call, { params }) =>
      issueWorkloadToken(services, call, params.id),
  },
  { method: 'get', path: '/infrastructure', handle: listInfrastructure },
  {
    method: 'delete',
    path: '/infrastructure/:profile/:name/hold',
    status: 204,
    handle: (services, call, { params }) =>
      clearInfrastructureHold(services, call, params.profile, params.name),
  },
  { method: 'get', path: '/catalog-feed', handle: getCatalogFeed },
];

export const ROUTES = TABLE.map(refusingFaults);
