import type { JsonObject } from '@backstage/types';
import { visit, type JSONVisitor } from 'jsonc-parser';
import type { z } from 'zod';
import { checkDepth, checkStructure } from '../checkStructure';
import { decodeBase64 } from '../decodeBase64';
import { isRecord } from '../isRecord';
import { MAX_DOCUMENT } from '../limits';
import { MASK } from '../maskUrlCredentials';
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

/** `JSON.parse` does not always give the position, and its message quotes the secret. */
function refuseJson(text: string): never {
  const onError = (
    _code: unknown,
    offset: number,
    _length: number,
    line: number,
    column: number,
  ): never => {
    const where = `line ${line + 1}, column ${column + 1} (position ${offset})`;
    throw new Refusal(
      /[“”„‘’«»]/.test(text.charAt(offset))
        ? `The pull secret has a typographic quote at ${where}. Use straight quotes ("), or copy it again from a plain-text editor.`
        : `The pull secret is not JSON: it ${offset < text.length ? 'goes wrong' : 'ends too early,'} at ${where}. Expected ${EXPECTED}.`,
    );
  };
  // The library recurses, so it must not follow brackets to any depth.
  const onBegin = (
    ...[, , , , path]: Parameters<NonNullable<JSONVisitor['onArrayBegin']>>
  ): void => checkDepth(path().length + 2);
  visit(
    text,
    { onError, onArrayBegin: onBegin, onObjectBegin: onBegin },
    { disallowComments: true },
  );
  throw new Refusal(`The pull secret is not JSON. Expected ${EXPECTED}.`);
}

/** Takes off one layer: JSON, a shell's or YAML's quotes, escapes, or base64. */
function unwrap(text: string): unknown {
  return (
    tryJson(text) ??
    /^(["'])\s*(\{.*)\1$/s.exec(text)?.[2] ??
    (text.startsWith('{\\"') ? tryJson(`"${text}"`) : undefined) ??
    fromBase64(text) ??
    refuseJson(text)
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
  if (value === MASK) {
    throw new Refusal(
      'The pull secret is missing: it was given once, and has not been kept. Give it again, or leave it out.',
    );
  }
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

/** One that a user gives. Its registries' names are shown to all who can see the cluster. */
export const ownPullSecretSchema: z.ZodType<PullSecret> =
  pullSecretSchema.refine(
    ({ auths }) => !Object.keys(auths).some(key => key.includes('@')),
    'A registry\'s name under "auths" has a login in it. Give only the registry there, and the login as its "auth".',
  );
