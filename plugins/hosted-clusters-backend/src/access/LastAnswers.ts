import { setTimeout as sleep } from 'node:timers/promises';
import type {
  BackstageCredentials,
  BackstageUserPrincipal,
} from '@backstage/backend-plugin-api';
import { LRUCache } from 'lru-cache';
import type { Database } from '../database/Database';

/** Backstage keeps the keys that check a token for as long, and needs the database to fetch them again. */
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

  async orLast(
    credentials: BackstageCredentials,
    asked: Promise<T>,
  ): Promise<T> {
    const key = this.isEnabled && signInOf(credentials);
    if (!key) {
      return asked;
    }
    const answer = asked.then(value => {
      this.#answers.set(key, value);
      return value;
    });
    if (!this.#answers.has(key)) {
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
    const lastIfDown = this.database.ping().then(
      () => answer,
      () => this.#answers.get(key) ?? answer,
    );
    try {
      return await Promise.any([answer, lastIfDown]);
    } catch {
      // Refused for a reason of its own, which an outage must not undo.
      this.#answers.delete(key);
      return answer;
    }
  }
}
