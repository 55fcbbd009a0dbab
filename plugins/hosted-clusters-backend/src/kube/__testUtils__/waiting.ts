import { waitFor } from 'hosted-clusters-sandbox';

const QUICK = { atFirst: 100, atLast: 100 };

/** Retries come at once. Nothing times out sooner than in the product, so a slow machine is not taken for a fault. */
export const QUICK_RETRIES = { outage: QUICK, absence: QUICK, tick: 10 };

export const until = check =>
  waitFor(check, {
    intervalMs: 10,
    timeoutMs: 90_000,
  });
