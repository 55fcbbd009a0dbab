import { BrokenFile } from './BrokenFile';
import { inMib, LIMITS } from './limits';

/**
 * Text that parses by itself: a whole document, or a long list with only some of its items.
 */
export interface Piece {
  text: string;
  /** True when the next piece has further items of the same list. */
  continued: boolean;
  /** The line in the file of the piece's line `index`, which counts from 0. */
  lineOf(index: number): number;
}

/** Where a list is cut. The first piece is long, because a YAML alias cannot reach across a cut. */
export const PIECE_SIZE = { first: 2 * 1024 ** 2, later: 128 * 1024 };

export function checkPieceSize(size: number, line: number): void {
  if (size > LIMITS.objectBytes) {
    throw new BrokenFile(
      `what starts here is larger than the limit of ${inMib(LIMITS.objectBytes)} for one object`,
      line,
    );
  }
}
