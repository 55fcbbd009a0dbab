import { patched } from '../preflight';
import { external, on } from './options';

const published = (...types) =>
  ['APIServer', 'OAuthServer', 'Konnectivity', 'Ignition'].map(
    (service, index) => ({
      service,
      servicePublishingStrategy: types[index] ?? {
        type: index === 0 ? 'LoadBalancer' : 'Route',
      },
    }),
  );

const NODE_PORT = { type: 'NodePort', nodePort: { address: '192.0.2.1' } };
const API_ROUTE = { type: 'Route', route: { hostname: 'api.example.com' } };

export const patchCases = {
  checkEtcd: {
    trips: {
      'Managed without its block': [
        patched({ etcd: { managed: null } }),
        'error',
        'profile',
        /whole block/,
      ],
    },
    passes: {
      'an unmanaged etcd': patched({
        etcd: {
          managementType: 'Unmanaged',
          managed: null,
          unmanaged: { endpoint: 'https://etcd' },
        },
      }),
    },
  },
  checkServices: {
    trips: {
      'no Ignition': [
        patched({
          services: [...published().slice(0, 3), { service: 'OIDC' }],
        }),
        'error',
        'profile',
        /service Ignition/,
      ],
      'a node port on AWS': [
        on('AWS', patched({ services: published(undefined, NODE_PORT) })),
        'error',
        'profile',
        /OAuthServer as a Route/,
      ],
      'the API on a node port on AWS': [
        on('AWS', patched({ services: published(NODE_PORT) })),
        'error',
        'profile',
        /APIServer .*LoadBalancer or a Route/,
      ],
      'the API as a Route with no host name': [
        patched({ services: published({ type: 'Route' }) }),
        'error',
        'profile',
        /APIServer .*no hostname/,
      ],
      'a node port with no address': [
        patched({ services: published({ type: 'NodePort' }) }),
        'error',
        'profile',
        /APIServer .*no address/,
      ],
      'Ignition on a load balancer': [
        patched({
          services: published(null, null, null, { type: 'LoadBalancer' }),
        }),
        'error',
        'profile',
        /Ignition as a Route or a NodePort/,
      ],
      'one host name twice': [
        patched({
          services: published(API_ROUTE, API_ROUTE),
        }),
        'error',
        'profile',
        /two services/,
      ],
    },
    passes: { 'four routes': patched({ services: published(API_ROUTE) }) },
  },
  checkRouteApi: {
    trips: {
      'a hub without it': [
        on('AWS', { hub: { servesRoutes: false } }),
        'error',
        'profile',
        /Ignition, Konnectivity, OAuthServer .*does not serve/,
      ],
    },
    passes: {
      'node ports on such a hub': on('Agent', { hub: { servesRoutes: false } }),
    },
  },
  checkReferences: {
    trips: {
      'a missing Secret': [
        { ...external, found: { infra: null } },
        'error',
        'profile',
        /Secret clusters\/infra, which does not exist/,
      ],
      'a missing key': [
        { ...external, found: { infra: ['config'] } },
        'error',
        'profile',
        /no key kubeconfig/,
      ],
      'an unreadable one': [
        external,
        'warning',
        'profile',
        /cannot read Secret clusters\/infra/,
      ],
    },
    passes: {
      'one that is there': { ...external, found: { infra: ['kubeconfig'] } },
    },
  },
};
