import {
  MASK,
  maskUrlCredentials,
  PROXY_URLS,
  proxyUrlSchema,
  type ProxySetting,
  type ProxySettings,
  type TaskSecrets,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { spreadProxy } from '../components/spreadProxy';

/**
 * The values and secrets that change when a text is put into one of the proxy's inputs. Values are stored with the task,
 * so a URL with a login becomes a secret, and its value is the URL with `***`, or `***` alone if it is not valid.
 */
export function editProxy(
  field: ProxySetting,
  text: string,
  before: TaskSecrets,
): { values: ProxySettings; secrets: TaskSecrets } {
  // An edit of the host or the port keeps the login that is hidden before it.
  const url = field === 'noProxy' ? '' : (before[`${field}Url`] ?? '');
  const login = /^(?:\w+:\/\/)?(.*@)/.exec(url)?.[1];
  const values = spreadProxy(
    field,
    login ? text.replace(`${MASK}@`, () => login) : text,
  );

  const secrets: TaskSecrets = {};
  for (const key of PROXY_URLS.filter(name => name in values)) {
    const typed = values[key] ?? '';
    const clean = proxyUrlSchema.safeParse(typed).data;
    const hasLogin = typed.includes('@');
    secrets[`${key}Url`] = hasLogin ? (clean ?? typed) : '';
    if (hasLogin) {
      values[key] = clean ? maskUrlCredentials(clean) : MASK;
    }
  }
  return { values, secrets };
}
