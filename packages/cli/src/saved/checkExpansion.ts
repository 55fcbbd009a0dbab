import { BrokenFile } from './BrokenFile';
import type { Piece } from './Piece';

const MOST_DEPTH = 100;

/**
 * Refuses a value that is far larger or deeper than its text. A YAML alias is parsed into a shared reference,
 * which costs nothing until somebody walks the value.
 */
export function checkExpansion(value: unknown, piece: Piece): void {
  let allowance = piece.text.length * 20 + 10_000;
  const weigh = (node: unknown, depth: number): void => {
    allowance -= typeof node === 'string' ? node.length + 1 : 1;
    if (allowance < 0 || depth > MOST_DEPTH) {
      throw new BrokenFile(
        `its aliases or its nesting go beyond the limit (20 times its size, ${MOST_DEPTH} levels)`,
        piece.lineOf(0),
      );
    }
    if (typeof node === 'object' && node !== null) {
      for (const child of Array.isArray(node) ? node : Object.values(node)) {
        weigh(child, depth + 1);
      }
    }
  };
  weigh(value, 0);
}
