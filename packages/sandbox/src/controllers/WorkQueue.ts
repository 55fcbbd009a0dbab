import { hasStatus } from '../kube/KubeError';

export type Log = (message: string) => void;

export interface Loop {
  signal: AbortSignal;
  log: Log;
}

const GATHER_MS = 10;
const FAILURES_BEFORE_LOGGING = 6;

/** Runs `work` for each key that is added: one run at a time per key, and again after a failure. */
export class WorkQueue {
  readonly #work: (key: string) => Promise<void>;
  readonly #loop: Loop;
  readonly #timers = new Map<string, { due: number; timer: NodeJS.Timeout }>();
  readonly #running = new Set<string>();
  readonly #again = new Set<string>();
  readonly #failures = new Map<string, number>();

  constructor(loop: Loop, work: (key: string) => Promise<void>) {
    this.#work = work;
    this.#loop = loop;
    loop.signal.addEventListener('abort', () =>
      this.#timers.forEach(({ timer }) => clearTimeout(timer)),
    );
  }

  /** Whether nothing runs, and nothing is about to. */
  get isIdle(): boolean {
    const soon = performance.now() + GATHER_MS;
    return (
      !this.#running.size &&
      [...this.#timers.values()].every(({ due }) => due > soon)
    );
  }

  /** Of several delays for one key, the one that ends first counts. */
  add(key: string, delayMs = GATHER_MS): void {
    const due = performance.now() + delayMs;
    const waiting = this.#timers.get(key);
    if (this.#loop.signal.aborted || (waiting && waiting.due <= due)) {
      return;
    }
    clearTimeout(waiting?.timer);
    const timer = setTimeout(() => this.#run(key), Math.min(delayMs, 2 ** 30));
    this.#timers.set(key, { due, timer });
  }

  async #run(key: string): Promise<void> {
    this.#timers.delete(key);
    if (this.#running.has(key)) {
      this.#again.add(key);
      return;
    }
    this.#running.add(key);
    try {
      await this.#work(key);
      this.#failures.delete(key);
    } catch (error) {
      this.#retry(key, error);
    }
    this.#running.delete(key);
    if (this.#again.delete(key)) {
      this.add(key);
    }
  }

  #retry(key: string, error: unknown): void {
    const failures = (this.#failures.get(key) ?? 0) + 1;
    this.#failures.set(key, failures);
    const worthTelling =
      failures === FAILURES_BEFORE_LOGGING && !hasStatus(error, 409);
    if (worthTelling && !this.#loop.signal.aborted) {
      this.#loop.log(`${key} keeps failing: ${error}`);
    }
    this.add(key, Math.min(50 * 2 ** failures, 5000));
  }
}
