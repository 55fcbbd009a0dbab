import type { LoggerService } from '@backstage/backend-plugin-api';
import { outsideRequest } from '../outsideRequest';

export interface Refreshable {
  /** Brings its entry up to date with what is known. */
  refresh(): void;
}

/** How long other plugins wait for us at most, in milliseconds. */
const SLICE = 8;

/** Refreshes what has changed, once however often it changed, in order and in short slices. */
export class RefreshQueue {
  private readonly waiting = new Set<Refreshable>();
  private turn?: NodeJS.Immediate;
  private stopped = false;

  constructor(private readonly logger: LoggerService) {}

  add(item: Refreshable): void {
    if (!this.stopped) {
      this.waiting.add(item);
      this.turn ??= outsideRequest(() => setImmediate(() => this.work()));
    }
  }

  /** Puts it behind everything that is waiting now. */
  addLast(item: Refreshable): void {
    this.waiting.delete(item);
    this.add(item);
  }

  refreshNow(item: Refreshable): void {
    this.waiting.delete(item);
    try {
      item.refresh();
    } catch (error) {
      this.logger.error(`A cluster could not be refreshed: ${error}`);
    }
  }

  stop(): void {
    this.stopped = true;
    this.waiting.clear();
    clearImmediate(this.turn);
  }

  private work(): void {
    const until = performance.now() + SLICE;
    for (const item of this.waiting) {
      this.refreshNow(item);
      if (performance.now() > until) {
        break;
      }
    }
    this.turn =
      this.waiting.size > 0 ? setImmediate(() => this.work()) : undefined;
  }
}
