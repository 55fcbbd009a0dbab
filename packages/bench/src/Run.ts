import type { Plan } from './Plan';

/** What every part of the benchmark is given. */
export interface Run {
  plan: Plan;
  /** Removed at the end. */
  folder: string;
  /** Where to write a CPU profile of each measurement, if anywhere. */
  profiles?: string;
  progress(message: string): void;
}
