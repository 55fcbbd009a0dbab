import { setTimeout as sleep } from 'node:timers/promises';
import type {
  BackstageCredentials,
  BackstageUserPrincipal,
} from '@backstage/backend-plugin-api';
import { LRUCache } from 'lru-cache';
import type { Database } from '../database/Database';
import { GroupsUnknownError } from './ask';

/** How long a right that was taken away can outlive an outage's beginning. */
const KEPT_MS = 10 * 60_000;
/** An answer that takes longer is a reason to look at the database. */
const PROMPT_MS = 250;

/** Tells one sign-in of one user from all others. Undefined for a service, whose rights need no database. */
export function signInOf(
  credentials: BackstageCredentials,
): string | undefined {
  const { userEntityRef, actor } =
    credentials.principal as Partial<BackstageUserPrincipal>;
  return (
    userEntityRef &&
    `${userEntityRef} ${actor?.subject} ${credentials.expiresAt?.getTime()}`
  );
}

/** A bare 401 is none: Backstage answers that when it cannot read its keys from the database. */
function isRefusal(error: unknown): boolean {
  const { name, statusCode } = Object(error);
  return (
    error instanceof GroupsUnknownError ||
    name === 'NotAllowedError' ||
    statusCode === 403
  );
}

/**
 * What Backstage last said about each signed-in user. It needs the database to say anything, so while that is down, and
 * only then, its last answer stands. For reads alone.
 */
export class LastAnswers<T extends object> {
  readonly #answers = new LRUCache<string, T>({
    max: 10_000,
    ttl: KEPT_MS,
    ttlResolution: 0,
    perf: { now: () => performance.now() },
  });

  constructor(
    private readonly database: Pick<Database, 'ping'>,
    private readonly isEnabled: boolean,
  ) {}

  /** Passes on an answer, and notes it. A refusal ends the last one. */
  async note(credentials: BackstageCredentials, asked: Promise<T>): Promise<T> {
    const key = this.isEnabled && signInOf(credentials);
    if (key) {
      await asked.then(
        answer => this.#answers.set(key, answer),
        error => isRefusal(error) && this.#answers.delete(key),
      );
    }
    return asked;
  }

  /** As `note`, and gives the last answer while the database keeps Backstage from giving one. */
  async orLast(
    credentials: BackstageCredentials,
    asked: Promise<T>,
  ): Promise<T> {
    const answer = this.note(credentials, asked);
    const key = signInOf(credentials);
    if (!key || !this.#answers.has(key)) {
      return answer;
    }
    return (
      (await Promise.race([
        answer.catch(() => undefined),
        sleep(PROMPT_MS, undefined, { ref: false }),
      ])) ?? this.#unlessDown(key, answer)
    );
  }

  async #unlessDown(key: string, answer: Promise<T>): Promise<T> {
    const lastIfDown = (): Promise<T> =>
      this.database.ping().then(
        () => answer,
        () => this.#answers.get(key) ?? answer,
      );
    try {
      // The database may also go between the first look and the failure.
      return await Promise.any([lastIfDown(), answer.catch(lastIfDown)]);
    } catch {
      // Refused for a reason of its own, which an outage must not undo.
      this.#answers.delete(key);
      return answer;
    }
  }
}
