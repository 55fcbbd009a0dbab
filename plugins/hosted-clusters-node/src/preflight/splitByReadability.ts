import type { JsonObject } from '@backstage/types';
import type { PullSecret } from 'backstage-plugin-hosted-clusters-common';

/** As Go decodes it: padded or not, with line ends, but with no spaces and not in the URL alphabet. */
function holdsLogin(auth: string): boolean {
  const text = auth.replace(/[\r\n]/g, '');
  return (
    /^[A-Za-z\d+/]*={0,2}$/.test(text) &&
    (text.endsWith('=') ? text.length % 4 === 0 : text.length % 4 !== 1) &&
    Buffer.from(text, 'base64').includes(':')
  );
}

function isReadable({ auth, username, password, email }: JsonObject): boolean {
  return (
    [auth, username, password, email].every(
      value => typeof (value ?? '') === 'string',
    ) && (auth ? holdsLogin(String(auth)) : !password || Boolean(username))
  );
}

/** HyperShift gives up on a whole pull secret if one entry is malformed, whichever registry it is for. */
export function splitByReadability(secret?: PullSecret): {
  readable: PullSecret;
  /** Keys under `auths`. */
  unreadable: string[];
} {
  const entries = Object.entries(secret?.auths ?? {});
  return {
    readable: {
      auths: Object.fromEntries(
        entries.filter(([, entry]) => isReadable(entry)),
      ),
    },
    unreadable: entries
      .filter(([, entry]) => !isReadable(entry))
      .map(([key]) => key),
  };
}
