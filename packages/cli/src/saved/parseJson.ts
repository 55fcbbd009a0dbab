import { printParseErrorCode, visit } from 'jsonc-parser';
import { BrokenFile } from './BrokenFile';
import { checkExpansion } from './checkExpansion';
import type { Piece } from './Piece';

// JSON.parse quotes the text around a fault, and often gives no position.
function locateFault(piece: Piece): BrokenFile {
  try {
    visit(
      piece.text,
      {
        onError(code, _offset, _length, line) {
          const reason = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
          throw new BrokenFile(
            `not valid JSON (${reason.toLowerCase()})`,
            piece.lineOf(line),
          );
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof BrokenFile) {
      return error;
    }
  }
  return new BrokenFile('not valid JSON', piece.lineOf(0));
}

export function parseJson(piece: Piece): unknown {
  let value: unknown;
  try {
    value = JSON.parse(piece.text);
  } catch {
    throw locateFault(piece);
  }
  checkExpansion(value, piece);
  return value;
}
