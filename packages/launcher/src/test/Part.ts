import type { Tally } from './Tally';

export interface Part {
  name: string;
  description: string;
  /** Whether it runs beside the others in a run of several, with its output held back until it ends. */
  beside?: boolean;
  /** Whether these patterns leave it anything to do. */
  matches(patterns: RegExp[]): boolean;
  /** Without `logFile`, the output goes to ours. */
  run(options: { patterns: RegExp[]; logFile?: string }): Promise<Tally>;
}
