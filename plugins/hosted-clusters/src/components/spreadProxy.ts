import {
  readPastedProxy,
  type ProxySetting,
  type ProxySettings,
} from 'backstage-plugin-hosted-clusters-common/internal';

/** What a text in one of the proxy's inputs makes of each. Text that cannot be read stays there, and the check says why. */
export function spreadProxy(field: ProxySetting, text: string): ProxySettings {
  try {
    return { [field]: '', ...readPastedProxy(field, text) };
  } catch {
    return { [field]: text };
  }
}
