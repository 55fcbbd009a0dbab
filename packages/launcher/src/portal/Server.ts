import type { ProcessGroup } from '../process/spawnGroup';

const REFUSAL = 'The backend did not start: ';

/** A server that can be stopped and started again, and that reports an end which nobody asked for. */
export class Server {
  readonly #name: string;
  readonly #spawn: () => ProcessGroup;
  readonly #onFailure: (error: Error) => void;
  #running?: ProcessGroup;

  constructor(
    name: string,
    spawn: () => ProcessGroup,
    onFailure: (error: Error) => void,
  ) {
    this.#name = name;
    this.#spawn = spawn;
    this.#onFailure = onFailure;
  }

  /** Resolves with `ready`, whose signal is aborted if the server ends first. */
  async start<T>(ready: (ended: AbortSignal) => Promise<T>): Promise<T> {
    await this.stop();
    const group = this.#spawn();
    this.#running = group;
    group.exited.then(() => {
      if (this.#running === group) {
        this.#onFailure(this.#explain(group));
      }
    });
    try {
      return await ready(group.ended);
    } catch (error) {
      throw group.ended.aborted ? this.#explain(group) : error;
    }
  }

  async stop(): Promise<void> {
    const group = this.#running;
    this.#running = undefined;
    await group?.stop();
  }

  #explain(group: ProcessGroup): Error {
    const tail = group.tail();
    const refusal = tail.lastIndexOf(REFUSAL);
    return new Error(
      refusal >= 0
        ? tail.slice(refusal)
        : `The ${this.#name} ended.\n${tail}`.trim(),
    );
  }
}
