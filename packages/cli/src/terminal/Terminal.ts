import { Page } from './Page';
import { printable } from './printable';

interface Output {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

/** What the CLI uses of the process that it runs in. */
export interface Process {
  env: Record<string, string | undefined>;
  stdin: AsyncIterable<Buffer> & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
}

const WIDTH = { least: 50, usual: 100, most: 120 };

const escaped = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Results go to standard output; progress, notes and errors to standard error. */
export class Terminal {
  readonly #process: Process;

  constructor(process: Process) {
    this.#process = process;
  }

  get env(): Process['env'] {
    return this.#process.env;
  }

  get stdin(): Process['stdin'] {
    return this.#process.stdin;
  }

  show(draw: (page: Page) => void): void {
    const { stdout, env } = this.#process;
    const page = new Page({
      width: Math.max(
        WIDTH.least,
        Math.min(stdout.columns || WIDTH.usual, WIDTH.most),
      ),
      colour: Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== 'dumb',
    });
    draw(page);
    stdout.write(page.toString());
  }

  json(value: unknown): void {
    // JSON.stringify leaves the 8-bit controls as they are, and some terminals obey them.
    const text = JSON.stringify(value, undefined, 2).replace(
      /[\x7f-\x9f\p{Bidi_Control}]/gu,
      escaped,
    );
    this.#process.stdout.write(`${text}\n`);
  }

  note(text: string): void {
    this.#process.stderr.write(`${printable(text)}\n`);
  }
}
