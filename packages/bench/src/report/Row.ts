import type { Spread } from './statistics';

/** One line of the report. */
export interface Row {
  id: string;
  measure: string;
  result: string;
  target: string;
  met: boolean;
  /** The numbers in `result`, and what they came from. */
  figures: Record<string, number | Spread>;
}
