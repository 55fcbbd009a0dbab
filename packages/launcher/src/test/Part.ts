import type { Tally } from './Tally';

export interface Part {
  name: string;
  description: string;
  /** A light part can make do with one core, and may run beside any other. */
  isLight?: boolean;
  /** Whether these patterns leave it anything to do. */
  matches(patterns: RegExp[]): boolean;
  /** A part that runs beside another writes to `logFile`. Without one, the output goes to ours. */
  run(options: { patterns: RegExp[]; logFile?: string }): Promise<Tally>;
}
