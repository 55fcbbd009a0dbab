import { BrokenFile } from './BrokenFile';
import { BulkSkipper } from './BulkSkipper';
import { isShellNoise } from './isShellNoise';
import { LIMITS } from './limits';
import { checkPieceSize, PIECE_SIZE, type Piece } from './Piece';
import { splitLines } from './splitLines';

/** The lines of one document, less the list items that have been handed out. */
class OpenDocument {
  readonly #firstLine: number;
  readonly #lines: string[] = [];
  #size = 0;
  #handedOut = 0;
  #itemsAt = 0;
  /** How an item's first line starts; null while the first is awaited. */
  #dash: string | null | undefined = null;
  hasApiVersion = false;

  constructor(firstLine: number) {
    this.#firstLine = firstLine;
  }

  add(line: string, atMargin: boolean): Piece | undefined {
    let piece: Piece | undefined;
    if (this.#dash && line.startsWith(this.#dash)) {
      piece = this.#cut();
    } else if (atMargin || this.#dash === null) {
      this.#findItems(line);
    }
    this.#lines.push(line);
    this.#size += line.length + 1;
    checkPieceSize(this.#size, this.#firstLine + this.#handedOut);
    if (this.#lines.length > LIMITS.objectLines) {
      throw new BrokenFile(
        `what starts here is longer than the limit of ${LIMITS.objectLines} lines for one object`,
        this.#firstLine + this.#handedOut,
      );
    }
    return piece;
  }

  piece(continued: boolean): Piece {
    const [itemsAt, handedOut] = [this.#itemsAt, this.#handedOut];
    return {
      text: this.#lines.join('\n'),
      continued,
      lineOf: index =>
        this.#firstLine + index + (index < itemsAt ? 0 : handedOut),
    };
  }

  #findItems(line: string): void {
    if (/^\s*(#|$)|^---/.test(line)) {
      return;
    }
    if (this.#dash === null && /^ *- /.test(line)) {
      this.#dash = line.slice(0, line.indexOf('-') + 2);
      this.#itemsAt = this.#lines.length;
    } else if (line !== '-') {
      this.#dash = /^items:\s*(#.*)?$/.test(line) ? null : undefined;
    }
  }

  #cut(): Piece | undefined {
    if (this.#size < PIECE_SIZE[this.#handedOut ? 'later' : 'first']) {
      return undefined;
    }
    const piece = this.piece(true);
    this.#handedOut += this.#lines.splice(this.#itemsAt).length;
    this.#size = this.#lines.join('\n').length;
    return piece;
  }
}

/** Cuts YAML between documents, and between the items of a long list. */
export async function* splitYaml(
  text: AsyncIterable<string>,
): AsyncGenerator<Piece> {
  let document = new OpenDocument(1);
  const bulk = new BulkSkipper();
  let number = 0;
  for await (const lines of splitLines(text)) {
    for (const read of lines) {
      let line = bulk.filter(read);
      number += 1;
      const atMargin = line !== '' && line[0] !== ' ' && line[0] !== '#';
      if (atMargin) {
        line = line.replace(/^\uFEFF/, '');
        const isApiVersion = line.startsWith('apiVersion:');
        const isNoise =
          /^(\.\.\.\s*$|%YAML|---\s*$)/.test(line) ||
          (!line.startsWith('- ') && isShellNoise(line));
        // `oc get -o yaml >> file` writes no `---` between one object and the next.
        const startsAnother =
          line.startsWith('--- ') || (isApiVersion && document.hasApiVersion);
        if (isNoise || startsAnother) {
          yield document.piece(false);
          document = new OpenDocument(number);
        }
        document.hasApiVersion ||= isApiVersion;
        line = isNoise ? '' : line;
      }
      const piece = document.add(line, atMargin);
      if (piece) {
        yield piece;
      }
    }
  }
  yield document.piece(false);
}
