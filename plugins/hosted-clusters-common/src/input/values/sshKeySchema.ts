import type { z } from 'zod';
import { decodeBase64 } from '../decodeBase64';
import { readText, unquote } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const EXPECTED =
  'a public key on one line, as in ~/.ssh/id_ed25519.pub: ssh-ed25519 AAAA… comment';
const MAX_LENGTH = 32_768;
const TYPE = /^(ssh-|ecdsa-sha2-|sk-)[\w@.-]+$/;

/** A key is a row of fields, each after four bytes of its length. */
function isWhole(bytes = ''): boolean {
  let at = 0;
  while (at + 4 <= bytes.length) {
    const length = [...bytes.slice(at, at + 4)].reduce(
      (sum, byte) => sum * 256 + byte.charCodeAt(0),
      0,
    );
    at += 4 + length;
  }
  return at > 0 && at === bytes.length;
}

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
  // A certificate has other fields too.
  if (!type.includes('-cert-') && !isWhole(decodeBase64(blob))) {
    throw new Refusal(
      'This SSH key is cut short, or has a space or a line break in it. Copy the whole line of its .pub file again.',
    );
  }
  if (
    words.slice(2).some(word => word.startsWith('AAAA') && word.length > 60)
  ) {
    throw new Refusal('Put each SSH key on a line of its own.');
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
