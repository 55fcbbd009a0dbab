import { isFields, type Fields } from './Fields';

const KEY = /[a-z][\w./-]*:(?= |\n|$)/y;
const QUOTED = /^(?:"[ !#-[\]-~]*"|'[ -&(-~]*')$/;
const PLAIN = /^(?:[\dA-Za-z/]|--[a-z])(?:[!-9;-~]|:(?=[!-~])| (?=[ !"$-~]))*$/;
const KEYWORD = /^(?:true|false|null)$/i;
const LONGEST_SCALAR = 4096;
const DEEPEST_INDENT = 100;

const unusual = new Error('Not laid out as Kubernetes tools print YAML');

/** Undefined for a scalar that takes more than a glance. */
function simpleScalar(text: string): unknown {
  if (text.length > LONGEST_SCALAR) {
    return undefined;
  }
  if (!PLAIN.test(text)) {
    if (text === '{}' || text === '[]') {
      return JSON.parse(text);
    }
    return QUOTED.test(text) ? text.slice(1, -1) : undefined;
  }
  if (text[0] >= '0' && text[0] <= '9') {
    const number = Number(text);
    if (Number.isNaN(number)) {
      return text.includes('_') ? undefined : text;
    }
    return Number.isSafeInteger(number) && String(number) === text
      ? number
      : undefined;
  }
  if (text.length > 5 || !KEYWORD.test(text)) {
    return text;
  }
  return text === text.toLowerCase() ? JSON.parse(text) : undefined;
}

/**
 * Reads YAML as Kubernetes tools print it, with one simple entry on each line, several times as fast as the library.
 * It decides nothing that is hard: any other entry goes to the library, and any doubt gives up the whole text.
 */
export class PrintedYaml {
  readonly #text: string;
  readonly #library: (text: string) => unknown;
  /** Where what is unread of the current line starts, its column, and where the line ends. */
  #at = 0;
  #column = 0;
  #end = -1;

  /** Gives what `library` would give for `text`, or else undefined. */
  static read(text: string, library: (text: string) => unknown): unknown {
    const reader = new PrintedYaml(text, library);
    try {
      reader.#nextLine();
      const value = reader.#block();
      return reader.#column < 0 ? value : undefined;
    } catch {
      return undefined;
    }
  }

  private constructor(text: string, library: (text: string) => unknown) {
    this.#text = text;
    this.#library = library;
  }

  /** Passes over empty lines. After the last line, the column is -1. */
  #nextLine(): void {
    const text = this.#text;
    let start = this.#end + 1;
    let at = start;
    for (; text[at] === ' ' || text[at] === '\n'; at++) {
      start = text[at] === '\n' ? at + 1 : start;
    }
    const end = text.indexOf('\n', at);
    this.#at = at;
    this.#end = end < 0 ? text.length : end;
    this.#column = at < text.length ? at - start : -1;
  }

  #isItem(column: number): boolean {
    return this.#column === column && this.#text.startsWith('- ', this.#at);
  }

  /** Where the line's key ends, after its colon; 0 if it has no simple key at `at`. */
  #keyEnd(at: number): number {
    KEY.lastIndex = at;
    return KEY.test(this.#text) ? KEY.lastIndex : 0;
  }

  #block(): unknown {
    if (this.#column < 0 || this.#column > DEEPEST_INDENT) {
      throw unusual;
    }
    return this.#isItem(this.#column) ? this.#sequence() : this.#mapping();
  }

  #sequence(): unknown[] {
    const column = this.#column;
    const items: unknown[] = [];
    while (this.#isItem(column)) {
      const at = this.#at;
      if (this.#keyEnd(at + 2)) {
        this.#at += 2;
        this.#column += 2;
        items.push(this.#mapping());
        continue;
      }
      const value = this.#scalar(at + 2, column);
      items.push(
        ...(value === undefined
          ? (this.#delegate(at, column) as unknown[])
          : [value]),
      );
    }
    return items;
  }

  #mapping(): Fields {
    const column = this.#column;
    const fields: Fields = {};
    while (this.#column === column) {
      const at = this.#at;
      const keyEnd = this.#keyEnd(at);
      let key = this.#text.slice(at, keyEnd && keyEnd - 1);
      let value: unknown;
      if (keyEnd === this.#end) {
        this.#nextLine();
        value =
          this.#column > column || this.#isItem(column) ? this.#block() : null;
      } else if (keyEnd) {
        value = this.#scalar(keyEnd + 1, column);
      } else if (/^["'A-Z\d_a-z]/.test(this.#text[at])) {
        this.#nextLine();
      } else {
        throw unusual;
      }
      if (value === undefined) {
        const entry = this.#delegate(at, column);
        if (!isFields(entry) || Object.keys(entry).length !== 1) {
          throw unusual;
        }
        [[key, value]] = Object.entries(entry);
      }
      // A duplicate, or a name such as __proto__.
      if (fields[key] !== undefined) {
        throw unusual;
      }
      fields[key] = value;
    }
    return fields;
  }

  /** Reads the rest of the line. Undefined if it is not simple, or goes on in the next line. */
  #scalar(from: number, column: number): unknown {
    const text = this.#text.slice(from, this.#end);
    this.#nextLine();
    return this.#column > column ? undefined : simpleScalar(text);
  }

  /** Has the library read the entry or item that starts at `at`, whose first line has been passed. */
  #delegate(at: number, column: number): unknown {
    const isEntry = this.#text[at] !== '-';
    while (this.#column > column || (isEntry && this.#isItem(column))) {
      this.#nextLine();
    }
    const end = this.#column < 0 ? undefined : this.#at - this.#column;
    return this.#library(' '.repeat(column) + this.#text.slice(at, end));
  }
}
