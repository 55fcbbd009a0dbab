import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import { durationSchema } from 'backstage-plugin-hosted-clusters-common/internal';
import { setTimeout as sleep } from 'node:timers/promises';
import { CliError, EXIT } from '../CliError';
import type { Terminal } from '../terminal/Terminal';
import { lacksWorkers } from './lacksWorkers';
import { isTransient, type Portal } from './Portal';

const POLL_MS = { first: 250, most: 5000 };
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function describe(cluster: Cluster): string {
  const { id, phase, rootFinding, waitingFor, stale } = cluster;
  const [wait] = waitingFor ?? [];
  const reason =
    rootFinding?.summary ??
    (wait && `${wait.object}: ${wait.detail}`) ??
    (phase === 'running' && lacksWorkers(cluster) && 'No worker is ready yet.');
  return `${id} is ${phase}${stale ? ' (no new data)' : ''}.${reason ? ` ${reason}` : ''}`;
}

/** Follows a cluster or a rollout until a deadline, and tells each change. It outlasts a restart of the portal. */
export class Poller {
  readonly #portal: Portal;
  readonly #terminal: Terminal;
  readonly #timeout: string;
  readonly #deadline: AbortSignal;

  constructor(portal: Portal, terminal: Terminal, timeout: string) {
    const parsed = durationSchema.safeParse(timeout);
    if (!parsed.success) {
      throw new CliError(`--timeout: ${parsed.error.issues[0].message}`);
    }
    this.#portal = portal;
    this.#terminal = terminal;
    this.#timeout = timeout;
    this.#deadline = AbortSignal.timeout(
      Math.min(parsed.data, LONGEST_TIMER_MS),
    );
  }

  /** Resolves with the first result of `judge` that is not undefined. `judge` gets undefined once the cluster is gone. */
  until<T>(
    id: string,
    judge: (cluster: Cluster | undefined) => Promise<T | undefined>,
  ): Promise<T> {
    return this.follow(id, async signal => {
      const cluster = await this.#portal.findCluster(id, signal);
      return {
        result: await judge(cluster),
        state: cluster && describe(cluster),
      };
    });
  }

  /** Resolves with the first `result` that `look` gives, and until then tells each new `state`. */
  async follow<T>(
    name: string,
    look: (deadline: AbortSignal) => Promise<{ result?: T; state?: string }>,
  ): Promise<T> {
    let told: string | undefined;
    let pause = POLL_MS.first;
    while (!this.#deadline.aborted) {
      let state: string | undefined;
      try {
        const seen = await look(this.#deadline);
        if (seen.result !== undefined) {
          return seen.result;
        }
        state = seen.state;
      } catch (error) {
        if (!isTransient(error)) {
          throw error;
        }
        state = this.#deadline.aborted ? told : error.message;
      }
      if (state && state !== told) {
        this.#terminal.note(state);
        told = state;
      }
      await sleep(Math.min(pause, POLL_MS.most), undefined, {
        signal: this.#deadline,
      }).catch(() => {});
      pause *= 1.3;
    }
    throw new CliError(`Gave up waiting for ${name} after ${this.#timeout}.`, {
      exitCode: EXIT.timedOut,
      details: told ? [told] : [],
    });
  }
}
