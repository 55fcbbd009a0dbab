import { BrokenFile } from './BrokenFile';
import { isShellNoise } from './isShellNoise';
import { checkPieceSize, PIECE_SIZE, type Piece } from './Piece';

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
    count += 1;
  }
  return count;
}

/** Follows brackets and strings only. Whether a piece is valid is for the parser to say. */
class JsonSplitter {
  /** Read and not yet handed out. It starts at line `#line`. */
  #text = '';
  #line = 1;
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** The list that may be cut: the depth of its items, and where they start in `#text`. */
  #items?: { depth: number; at: number };
  /** Once the list has been cut: the text before its items. */
  #opening?: string;

  *read(chunk: string): Generator<Piece> {
    let from = 0;
    const takeUpTo = (end: number): void => {
      this.#text += chunk.slice(from, end);
      from = end;
    };
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk[at];
      if (this.#inString) {
        this.#inString = this.#escaped || character !== '"';
        this.#escaped = !this.#escaped && character === '\\';
      } else if (character === '"') {
        this.#inString = this.#depth > 0;
      } else if (character === '{' || character === '[') {
        if (this.#depth < 2) {
          takeUpTo(at);
          this.#open(character);
        }
        this.#depth += 1;
      } else if ((character === '}' || character === ']') && this.#depth > 0) {
        if (this.#depth === this.#items?.depth) {
          this.#items = undefined;
        }
        this.#depth -= 1;
        if (this.#depth === 0) {
          takeUpTo(at + 1);
          yield* this.#close();
        }
      } else if (character === ',' && this.#depth === this.#items?.depth) {
        takeUpTo(at);
        if (this.#text.length > PIECE_SIZE[this.#opening ? 'later' : 'first']) {
          yield this.#cut(this.#items);
          from += 1;
        }
      }
    }
    takeUpTo(chunk.length);
    checkPieceSize(this.#text.length, this.#line);
  }

  *end(): Generator<Piece> {
    if (this.#depth === 0) {
      this.#skipBetweenValues();
    } else {
      yield this.#handOut('');
    }
  }

  #open(bracket: string): void {
    if (this.#depth === 0 && bracket === '{') {
      this.#skipBetweenValues();
    } else if (
      bracket === '[' &&
      (this.#depth === 0 || /"items"\s*:\s*$/.test(this.#text.slice(-40)))
    ) {
      this.#items = { depth: this.#depth + 1, at: this.#text.length + 1 };
    }
  }

  *#close(): Generator<Piece> {
    // The brackets of a prompt, as in `[me@host ~]$`, are no list.
    if (!/\[[\w.-]+@[^"]*\]$/.test(this.#text.slice(-200))) {
      yield this.#handOut('');
      this.#opening = undefined;
    }
  }

  #skipBetweenValues(): void {
    const lines = this.#text.split('\n').map(line => line.trim());
    const stray = lines.findIndex(
      line => line && line !== '---' && !isShellNoise(line),
    );
    if (stray >= 0) {
      throw new BrokenFile('text outside any JSON value', this.#line + stray);
    }
    this.#line += lines.length - 1;
    this.#text = '';
  }

  #cut(items: { depth: number; at: number }): Piece {
    const opening = this.#opening ?? this.#text.slice(0, items.at);
    const piece = this.#handOut(items.depth === 1 ? ']' : ']}');
    this.#opening = opening;
    return piece;
  }

  #handOut(closing: string): Piece {
    const [line, opening] = [this.#line, this.#opening ?? ''];
    const text = opening + this.#text + closing;
    this.#line += countLines(this.#text);
    this.#text = '';
    return {
      text,
      continued: closing !== '',
      lineOf: index => line + index - countLines(opening),
    };
  }
}

/** Cuts JSON between values, and between the items of a long list. */
export async function* splitJson(
  text: AsyncIterable<string>,
): AsyncGenerator<Piece> {
  const splitter = new JsonSplitter();
  for await (const chunk of text) {
    yield* splitter.read(chunk);
  }
  yield* splitter.end();
}
