import { patched } from '../preflight';
import { external, on } from './options';

const published = (...types) =>
  ['APIServer', 'OAuthServer', 'Konnectivity', 'Ignition'].map(
    (service, index) => ({
      service,
      servicePublishingStrategy: types[index] ?? { type: 'Route' },
    }),
  );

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
        on(
          'AWS',
          patched({ services: published(undefined, { type: 'NodePort' }) }),
        ),
        'error',
        'profile',
        /OAuthServer as a Route/,
      ],
      'one host name twice': [
        patched({
          services: published(
            ...Array(2).fill({ route: { hostname: 'a.example.com' } }),
          ),
        }),
        'error',
        'profile',
        /two services/,
      ],
    },
    passes: { 'four routes': patched({ services: published() }) },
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
