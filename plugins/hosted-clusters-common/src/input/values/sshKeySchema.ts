import type { z } from 'zod';
import { decodeBase64 } from '../decodeBase64';
import { readText, unquote } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const EXPECTED =
  'a public key on one line, as in ~/.ssh/id_ed25519.pub: ssh-ed25519 AAAA… comment';
const MAX_LENGTH = 32_768;
const TYPE = /^(ssh-|ecdsa-sha2-|sk-)[\w@.-]+$/;

function cleanKey(line: string): string {
  const words = line.split(/\s+/);
  const [type, blob = ''] = words;
  // The blob starts with four bytes of length and then the key's type again.
  const start = decodeBase64(blob.slice(0, Math.min(blob.length, 96) & ~3));
  if (
    !TYPE.test(type) ||
    !/^[A-Za-z\d+/]+={0,2}$/.test(blob) ||
    !start?.startsWith(type, 4) ||
    /\p{Cc}/u.test(words.join(''))
  ) {
    throw new Refusal(`This is not an SSH public key. Expected ${EXPECTED}.`);
  }
  return words.join(' ');
}

/** Public keys, one clean line each. */
export const sshKeySchema: z.ZodType<string> = typed(value => {
  const text = unquote(readText(value, EXPECTED, MAX_LENGTH));
  if (/PRIVATE KEY|PuTTY-User-Key-File/.test(text + decodeBase64(text))) {
    throw new Refusal(
      'This is a private key, and it has not been stored. Give the public key, which is in the file that ends in .pub, and treat the private one as exposed.',
    );
  }
  if (/BEGIN (SSH2 |RSA )?PUBLIC KEY/.test(text)) {
    throw new Refusal(
      `This public key is not in OpenSSH's format. Convert it with ssh-keygen -i. Expected ${EXPECTED}.`,
    );
  }
  const lines = text.split(/[\r\n]+/).map(line => line.trim());
  return [...new Set(lines.filter(line => line || !text).map(cleanKey))].join(
    '\n',
  );
});
