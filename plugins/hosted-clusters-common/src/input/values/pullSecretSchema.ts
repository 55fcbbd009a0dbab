import type { JsonObject } from '@backstage/types';
import type { z } from 'zod';
import { checkStructure } from '../checkStructure';
import { decodeBase64 } from '../decodeBase64';
import { isRecord } from '../isRecord';
import { MAX_DOCUMENT } from '../limits';
import { locateJsonError } from '../locateJsonError';
import { readText, trim } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

/**
 * Credentials for image registries, by registry.
 *
 * @public
 */
export type PullSecret = { auths: Record<string, JsonObject> };

const EXPECTED =
  'JSON of the form {"auths":{"registry.example.com":{"auth":"…"}}}';
const MAX_WRAPPINGS = 4;

function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fromBase64(text: string): string | undefined {
  const bytes = Uint8Array.from(decodeBase64(text) ?? '', c => c.charCodeAt(0));
  const decoded = trim(new TextDecoder().decode(bytes));
  return /^["'{]/.test(decoded) ? decoded : undefined;
}

/** Takes off one layer: JSON, a shell's or YAML's quotes, escapes, or base64. */
function unwrap(text: string): unknown {
  const inner =
    tryJson(text) ??
    /^(["'])\s*(\{.*)\1$/s.exec(text)?.[2] ??
    (text.startsWith('{\\"') ? tryJson(`"${text}"`) : undefined) ??
    fromBase64(text);
  if (inner !== undefined) {
    return inner;
  }
  const { offset, where } = locateJsonError(text);
  if (/[“”„‘’«»]/.test(text.charAt(offset))) {
    throw new Refusal(
      `The pull secret has a typographic quote at ${where}. Use straight quotes ("), or copy it again from a plain-text editor.`,
    );
  }
  throw new Refusal(
    `The pull secret is not JSON: it ${offset < text.length ? 'goes wrong' : 'ends too early,'} at ${where}. Expected ${EXPECTED}.`,
  );
}

function hasCredentials(entry: unknown): boolean {
  return (
    isRecord(entry) &&
    ['auth', 'password', 'identitytoken'].some(
      key => typeof entry[key] === 'string' && entry[key] !== '',
    )
  );
}

/** A pull secret: an object or JSON, also pretty-printed, quoted or in base64. */
export const pullSecretSchema: z.ZodType<PullSecret> = typed(value => {
  let secret = value;
  for (let i = 0; i < MAX_WRAPPINGS && typeof secret === 'string'; i++) {
    secret = unwrap(readText(secret, EXPECTED, MAX_DOCUMENT));
  }
  checkStructure(secret);
  if (!isRecord(secret) || !isRecord(secret.auths)) {
    throw new Refusal(
      `The pull secret has no "auths" object at its top level (line 1, position 0). Expected ${EXPECTED}.`,
    );
  }
  const empty = Object.values(secret.auths).findIndex(e => !hasCredentials(e));
  if (empty >= 0) {
    throw new Refusal(
      `Entry ${empty + 1} under "auths" has no "auth" value. Docker leaves it out when it uses a credential store; "podman login --authfile FILE" writes it.`,
    );
  }
  return { auths: secret.auths as PullSecret['auths'] };
});
