import { Agent, get } from 'node:https';
import type { Terminal } from '../terminal/Terminal';

const TIMEOUT_MS = 2_000;

/**
 * Whether a cluster says that it does not know a token. kubectl does not tell its plugin of a 401, so a revoked token
 * would otherwise be handed out until it expires.
 */
export function isRefused(
  { server, caData, token }: { server: string; caData?: string; token: string },
  env: Terminal['env'],
): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    const options = {
      ca: caData && Buffer.from(caData, 'base64'),
      allowPartialTrustChain: true,
      headers: { authorization: `Bearer ${token}` },
      // By the way that kubectl takes. The signal does not end a wait for the proxy.
      agent: new Agent({ proxyEnv: env, timeout: TIMEOUT_MS }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    };
    get(`${server}/api`, options, response =>
      resolve(response.resume().statusCode === 401),
    ).on('error', reject);
  }).catch(() => false);
}
