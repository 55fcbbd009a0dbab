import { HostedClustersClient } from 'backstage-plugin-hosted-clusters-common';
import { CliError } from '../CliError';
import type { Terminal } from '../terminal/Terminal';

const CALL_TIMEOUT_MS = 60_000;

function baseUrlOf(text = ''): string {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new CliError(
      "Set BACKSTAGE_URL to the address of the portal's backend, such as https://backstage.example.com, with no credentials in it.",
    );
  }
  return (
    url.origin + url.pathname.replace(/(\/api(\/hosted-clusters)?)?\/*$/, '')
  );
}

// The token is no option, because a command line shows in process lists and in pipelines' logs.
function tokenOf(text = ''): string {
  const token = text.trim().replace(/^Bearer +/i, '');
  if (!/^[\x21-\x7e]+$/.test(token)) {
    throw new CliError(
      'Set BACKSTAGE_TOKEN to a Backstage token, on one line.',
    );
  }
  return token;
}

export function connect(env: Terminal['env']): HostedClustersClient {
  const baseUrl = baseUrlOf(env.BACKSTAGE_URL);
  const authorization = `Bearer ${tokenOf(env.BACKSTAGE_TOKEN)}`;
  return new HostedClustersClient({
    discoveryApi: {
      getBaseUrl: async pluginId => `${baseUrl}/api/${pluginId}`,
    },
    fetchApi: {
      fetch(url, init) {
        const headers = new Headers(init?.headers);
        headers.set('authorization', authorization);
        const signals = [
          AbortSignal.timeout(CALL_TIMEOUT_MS),
          init?.signal ?? [],
        ];
        return fetch(url, {
          ...init,
          headers,
          // A redirect would turn a POST into a GET, and usually leads to a sign-in page.
          redirect: 'manual',
          signal: AbortSignal.any(signals.flat()),
        });
      },
    },
  });
}
