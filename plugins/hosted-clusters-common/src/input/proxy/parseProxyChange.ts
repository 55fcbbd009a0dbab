import type { PreflightFinding } from '../../types';
import { isRecord } from '../isRecord';
import { maskUrlCredentials } from '../maskUrlCredentials';
import { refuse } from '../parseFields';
import { takeRemovals } from '../takeRemovals';
import { parseProxy, type Proxy } from './parseProxy';
import { PROXY_SETTINGS, PROXY_URLS } from './readPastedProxy';

export const PROXY_KEYS = [...PROXY_SETTINGS, 'trustedCA'] as const;

/** `null` gives a key back to the profile. */
export type ProxyChange = { [Key in keyof Proxy]?: string | null };

/**
 * Parses a change's `proxy`. A URL that comes back as it was shown, with its login masked, counts as not given.
 *
 * @param current - has the cluster's URLs, which get a login that is given without any
 */
export function parseProxyChange(
  input: unknown,
  current: Pick<Proxy, 'httpProxy' | 'httpsProxy'> = {},
): { proxy?: ProxyChange; findings: PreflightFinding[] } {
  if (input === undefined) {
    return { findings: [] };
  }
  const { rest, removals } = takeRemovals(input, PROXY_KEYS);
  const urls = Object.fromEntries(
    PROXY_URLS.filter(key => !(key in removals)).map(key => [
      key,
      current[key],
    ]),
  );
  const given = isRecord(rest)
    ? Object.fromEntries(
        Object.entries(rest).filter(([key, value]) => {
          const url = Object.hasOwn(urls, key) && urls[key];
          return !url || value !== maskUrlCredentials(url);
        }),
      )
    : rest;
  const { proxy, findings } = parseProxy(given, urls);
  const keepsLogin = PROXY_URLS.some(
    key => !proxy[key] && urls[key]?.includes('@'),
  );
  if (keepsLogin && isRecord(input) && input.username === null) {
    const message = "To remove the login, give the proxy's URLs without it.";
    findings.push(refuse('proxy.username', message));
  }
  return { proxy: { ...proxy, ...removals }, findings };
}
