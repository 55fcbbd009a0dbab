import { styleText } from 'node:util';
import { printable } from './printable';

export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan';

export type Span = string | { text: string; style?: Style };

const plain = (span: Span): string =>
  printable(typeof span === 'string' ? span : span.text);

const styleOf = (span: Span): Style | undefined =>
  typeof span === 'string' ? undefined : span.style;

// A long word stays whole: a broken URL or digest cannot be copied.
function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ').filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) {
      lines[lines.length - 1] = `${last} ${word}`;
    } else {
      lines.push(word);
    }
  }
  return lines;
}

/** Lays out text for a terminal. All text is made printable here, so no caller can forget to. */
export class Page {
  readonly #lines: string[] = [];
  readonly #width: number;
  readonly #colour: boolean;

  constructor(options: { width: number; colour: boolean }) {
    this.#width = options.width;
    this.#colour = options.colour;
  }

  /** One line, never wrapped. */
  line(...spans: Span[]): void {
    this.#lines.push(
      spans
        .map(span => this.#paint(plain(span), styleOf(span)))
        .join('')
        .trimEnd(),
    );
  }

  /** Several lines, as they are. */
  verbatim(text: string): void {
    text
      .trimEnd()
      .split('\n')
      .forEach(line => this.line(line));
  }

  /** An empty line, unless one is there already. */
  gap(): void {
    if (this.#lines.at(-1)) {
      this.#lines.push('');
    }
  }

  heading(title: string, remark = ''): void {
    this.gap();
    this.line({ text: title, style: 'bold' }, remark && `  ${remark}`);
  }

  /** Wraps `body` to the right of `lead`. */
  paragraph(lead: Span, body: Span): void {
    const indent = plain(lead).length;
    wrap(plain(body), this.#width - indent).forEach((text, index) =>
      this.line(index === 0 ? lead : ' '.repeat(indent), {
        text,
        style: styleOf(body),
      }),
    );
  }

  /** Aligns the columns that are not empty, and cuts the last one to fit. */
  table(rows: Span[][], indent = ''): void {
    const widths = (rows[0] ?? []).map((_, column) =>
      rows.reduce((most, row) => Math.max(most, plain(row[column]).length), 0),
    );
    const aligned = widths.slice(0, -1).map(width => width && width + 2);
    const used = aligned.reduce((sum, width) => sum + width, indent.length);
    const room = Math.max(this.#width - used, 40);
    const fit = (text: string, column: number): string => {
      if (column < aligned.length) {
        return text.padEnd(aligned[column]);
      }
      return text.length > room ? `${text.slice(0, room - 1)}…` : text;
    };
    for (const row of rows) {
      this.line(
        indent,
        ...row.map((cell, column) => ({
          text: fit(plain(cell), column),
          style: styleOf(cell),
        })),
      );
    }
  }

  toString(): string {
    return this.#lines.map(line => `${line}\n`).join('');
  }

  #paint(text: string, style: Style | undefined): string {
    return this.#colour && style && text.trim()
      ? styleText(style, text, { validateStream: false })
      : text;
  }
}
