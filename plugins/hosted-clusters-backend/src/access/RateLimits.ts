import { CustomErrorBase } from '@backstage/errors';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Settings } from '../config/readSettings';

export class TooManyRequestsError extends CustomErrorBase {
  readonly name = 'TooManyRequestsError';
  readonly statusCode = 429;

  constructor(readonly retryAfterSeconds: number) {
    super(
      `You have sent too many requests. Try again in ${retryAfterSeconds} s.`,
    );
  }
}

export type RateLimit = 'writes' | 'preflights';

/** Limits each caller, on this replica. */
export class RateLimits {
  readonly #limiters: Record<RateLimit, RateLimiterMemory>;

  constructor({
    writesPerMinute,
    preflightsPerMinute,
  }: Settings['rateLimits']) {
    this.#limiters = {
      writes: new RateLimiterMemory({ points: writesPerMinute, duration: 60 }),
      preflights: new RateLimiterMemory({
        points: preflightsPerMinute,
        duration: 60,
      }),
    };
  }

  async take(limit: RateLimit, subject: string): Promise<void> {
    try {
      await this.#limiters[limit].consume(subject);
    } catch (refusal) {
      throw refusal instanceof RateLimiterRes
        ? new TooManyRequestsError(
            Math.max(1, Math.ceil(refusal.msBeforeNext / 1000)),
          )
        : refusal;
    }
  }
}
