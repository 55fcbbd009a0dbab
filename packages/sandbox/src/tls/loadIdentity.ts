import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { remember } from '../process/remember';
import {
  createAuthority,
  issueLoopbackCertificate,
  type KeyPair,
} from './Authority';

export interface Identity {
  authority: KeyPair;
  serving: KeyPair;
  secret: string;
}

/** A server's keys, made once per folder so that its clients survive a restart. */
export function loadIdentity(dir: string): Promise<Identity> {
  return remember(join(dir, 'identity.json'), async () => {
    const authority = await createAuthority();
    const serving = await issueLoopbackCertificate(authority);
    return { authority, serving, secret: randomUUID() };
  });
}
