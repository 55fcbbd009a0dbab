import type {
  AuthService,
  BackstageCredentials,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
import {
  HostedClustersClient,
  PLUGIN_ID,
  type HostedClustersApi,
} from 'backstage-plugin-hosted-clusters-common';

export type Connect = (task: {
  getInitiatorCredentials(): Promise<BackstageCredentials>;
  signal?: AbortSignal;
}) => HostedClustersApi;

const CALL_TIMEOUT_MS = 120_000;

/**
 * Gives clients that act as whoever started the task, never as the scaffolder, so the backend's rules hold for any
 * template. Cancelling the task aborts their calls.
 */
export function connectAsInitiator(services: {
  auth: AuthService;
  discovery: DiscoveryService;
}): Connect {
  return task =>
    new HostedClustersClient({
      discoveryApi: services.discovery,
      fetchApi: {
        async fetch(url, init): Promise<Response> {
          // Asked for each time, because a long wait outlives a token.
          const { token } = await services.auth.getPluginRequestToken({
            onBehalfOf: await task.getInitiatorCredentials(),
            targetPluginId: PLUGIN_ID,
          });
          const headers = new Headers(init?.headers);
          headers.set('authorization', `Bearer ${token}`);
          const signals = [
            task.signal ?? [],
            AbortSignal.timeout(CALL_TIMEOUT_MS),
          ].flat();
          return fetch(url, {
            ...init,
            headers,
            signal: AbortSignal.any(signals),
          });
        },
      },
    });
}
