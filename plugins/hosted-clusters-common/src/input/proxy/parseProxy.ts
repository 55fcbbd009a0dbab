import type { PreflightFinding } from '../../types';
import { isRecord } from '../isRecord';
import { MASK } from '../maskUrlCredentials';
import { isBlank, parseFields, refuse } from '../parseFields';
import { readText, withoutInvisible } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';
import { certificatesSchema } from '../values/certificatesSchema';
import { noProxySchema } from './noProxySchema';
import { proxyUrlSchema } from './proxyUrlSchema';
import {
  PROXY_SETTINGS,
  PROXY_URLS,
  readPastedProxy,
  readProxySettings,
  type ProxySettings,
} from './readPastedProxy';

export type Proxy = ProxySettings & { trustedCA?: string };

function percentEncode(text: string): string {
  if (/[\p{Cc}\p{Cs}]/u.test(text)) {
    throw new Refusal('This has a character that cannot be sent. Retype it.');
  }
  return encodeURIComponent(text);
}

const shape = {
  httpProxy: proxyUrlSchema,
  httpsProxy: proxyUrlSchema,
  noProxy: noProxySchema,
  trustedCA: certificatesSchema,
  username: typed(value => {
    const username = readText(value, 'a user name');
    if (username.includes(':')) {
      throw new Refusal(
        'A user name cannot have a colon. The password has a field of its own.',
      );
    }
    return percentEncode(username);
  }),
  password: typed(value => {
    if (readText(value, 'a password') === MASK) {
      throw new Refusal(
        "The proxy's password is missing. Give it, or remove the user.",
      );
    }
    // Spaces may be part of a password. The line end of a file is not.
    return percentEncode(withoutInvisible(String(value)).replace(/\r?\n$/, ''));
  }),
};

/** Moves settings that were pasted as text, into one field or in place of all, to the fields that they name. */
function spreadPasted(input: unknown, findings: PreflightFinding[]): unknown {
  const read = <T>(field: string, parse: () => T): T | undefined => {
    const { data, error } = typed(parse).safeParse(input);
    findings.push(...(error?.issues ?? []).map(i => refuse(field, i.message)));
    return data;
  };
  if (typeof input === 'string') {
    return read('proxy', () => readProxySettings(input) ?? input) ?? {};
  }
  if (!isRecord(input)) {
    return input;
  }
  const fields = { ...input };
  const pastes = PROXY_SETTINGS.flatMap(field => {
    const text = input[field];
    if (typeof text !== 'string') {
      return [];
    }
    const pasted = read(`proxy.${field}`, () => readPastedProxy(field, text));
    fields[field] = pasted?.[field];
    return { field, pasted };
  });
  for (const { field, pasted } of pastes) {
    for (const key of PROXY_SETTINGS.filter(name => pasted?.[name])) {
      const clean = (value: unknown): unknown =>
        shape[key].safeParse(value).data;
      if (isBlank(fields[key])) {
        fields[key] = pasted?.[key];
      } else if (key !== field && clean(fields[key]) !== clean(pasted?.[key])) {
        const message = `This also sets ${key}, to something other than that field has. Remove one of the two.`;
        findings.push(refuse(`proxy.${field}`, message));
      }
    }
  }
  return fields;
}

function addLogin(
  proxy: Proxy,
  login: string,
  ofProfile: Proxy,
): { proxy: Proxy; findings: PreflightFinding[] } {
  const urls = PROXY_URLS.flatMap(key => {
    const url = proxy[key] ?? ofProfile[key];
    return url ? [[key, url.replace(/\/\/(.*@)?/, () => `//${login}@`)]] : [];
  });
  const findings = PROXY_URLS.filter(key => proxy[key]?.includes('@')).map(
    key =>
      refuse(
        `proxy.${key}`,
        'A login is given both in this URL and beside it. Remove one of the two.',
      ),
  );
  if (urls.length === 0) {
    const message =
      "There is no proxy URL for this user to log in to, here or in the profile. Give the proxy's URL, or remove the user and password.";
    findings.push(refuse('proxy', message));
  }
  return { proxy: { ...proxy, ...Object.fromEntries(urls) }, findings };
}

/**
 * Parses a request's `proxy`. A `username` and `password` go into the URLs, so that a password has one place from here on.
 *
 * @param ofProfile - has the URLs that apply where the request gives none
 */
export function parseProxy(
  input: unknown,
  ofProfile: Proxy = {},
): { proxy: Proxy; findings: PreflightFinding[] } {
  const findings: PreflightFinding[] = [];
  const parsed = parseFields(shape, spreadPasted(input, findings), {
    path: 'proxy',
  });
  findings.push(...parsed.findings);
  const { username, password, ...proxy } = parsed.values;
  if (
    password &&
    !username &&
    !findings.some(({ field }) => field === 'proxy.username')
  ) {
    const message = 'Give the user that the password belongs to.';
    findings.push(refuse('proxy.username', message));
  }
  if (username && isRecord(input) && input.password === null) {
    const message =
      'The password has no value. In YAML, quote one that starts with # or &. Leave the key out if the user has none.';
    findings.push(refuse('proxy.password', message));
  }
  if (!username || findings.length > 0) {
    return { proxy, findings };
  }
  const login = password ? `${username}:${password}` : username;
  return addLogin(proxy, login, ofProfile);
}
