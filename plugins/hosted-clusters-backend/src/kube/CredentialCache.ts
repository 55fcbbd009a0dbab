import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import pTimeout from 'p-timeout';
import type { Credentials, KubeConnection } from './KubeConnection';

/** As client-go, which is what the kubelet's rotation of tokens allows for. */
export const FILE_MAX_AGE = 60_000;
/** Below a call's deadline, so that the calls that wait can still go on with the current credentials. */
const READ_TIMEOUT = 15_000;

/** A connection's current credentials. They are the same object for as long as they are the same. */
export class CredentialCache {
  private current?: Credentials;
  private reading?: Promise<Credentials>;
  private freshUntil = 0;
  private refused = false;

  constructor(private readonly connection: KubeConnection) {}

  async get(): Promise<Credentials> {
    if (this.current && !this.refused && Date.now() < this.freshUntil) {
      return this.current;
    }
    this.reading ??= this.refresh().finally(() => {
      this.reading = undefined;
    });
    return this.reading;
  }

  /** Makes the next `get` read again, unless these have been replaced already. */
  refuse(credentials: Credentials): void {
    this.refused ||= credentials === this.current;
  }

  private async refresh(): Promise<Credentials> {
    try {
      const next = await pTimeout(
        this.read(),
        READ_TIMEOUT,
        'they did not come in time',
      );
      if (!this.current || !isDeepStrictEqual(next, this.current)) {
        this.current = next;
      }
    } catch (error) {
      // A file can be absent for a moment while it rotates, and an exec plugin can hang.
      if (!this.current || this.refused) {
        throw error;
      }
    }
    this.refused = false;
    this.freshUntil =
      Date.now() + (this.connection.credentials?.maxAge ?? FILE_MAX_AGE);
    return this.current;
  }

  private async read(): Promise<Credentials> {
    const { token, tokenFile, caData, caFile, credentials } = this.connection;
    const bearer = tokenFile ? await readFile(tokenFile, 'utf8') : token;
    const ca = caFile
      ? await readFile(caFile, 'utf8')
      : Buffer.from(caData ?? '', 'base64').toString();
    return {
      headers: bearer ? { authorization: `Bearer ${bearer.trim()}` } : {},
      ca: ca || undefined,
      ...(await credentials?.read(this.refused)),
    };
  }
}
