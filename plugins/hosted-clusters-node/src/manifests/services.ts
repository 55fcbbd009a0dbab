import type { JsonObject } from '@backstage/types';

export const REQUIRED_SERVICES = [
  'APIServer',
  'Ignition',
  'Konnectivity',
  'OAuthServer',
];

/** A load balancer for the API, and routes on the hub for the rest. */
export function ingressServices(): JsonObject[] {
  return REQUIRED_SERVICES.map(service => ({
    service,
    servicePublishingStrategy: {
      type: service === 'APIServer' ? 'LoadBalancer' : 'Route',
    },
  }));
}

/** Node ports of the hub, all reached at one address. */
export function nodePortServices(address: string): JsonObject[] {
  return [...REQUIRED_SERVICES, 'OIDC'].map(service => ({
    service,
    servicePublishingStrategy: { type: 'NodePort', nodePort: { address } },
  }));
}
