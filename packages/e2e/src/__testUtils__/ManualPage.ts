import { readFileSync } from 'node:fs';
import { fromRoot } from 'hosted-clusters-launcher';

export interface CodeBlock {
  language: string;
  title?: string;
  code: string;
}

/** A page under docs/, as a source of the lines that it tells its reader to type. */
export class ManualPage {
  readonly #name: string;
  readonly #text: string;

  constructor(name: string) {
    this.#name = name;
    this.#text = readFileSync(fromRoot('docs', name), 'utf8');
  }

  /** The code blocks under `heading`, up to the next heading of any level. */
  blocks(heading: string): CodeBlock[] {
    return [
      ...this.#section(heading).matchAll(
        /^```(\w+)(?: title="(.*)")?.*\n([^]*?)^```/gm,
      ),
    ].map(([, language, title, code]) => ({ language, title, code }));
  }

  /** The first code block in `language` under `heading`. */
  block(heading: string, language: string): string {
    const found = this.blocks(heading).find(
      block => block.language === language,
    );
    if (!found) {
      throw new Error(
        `docs/${this.#name} has no ${language} block under "${heading}"`,
      );
    }
    return found.code;
  }

  /** The cells of the table under `heading`, without its head. */
  table(heading: string): string[][] {
    return this.#section(heading)
      .split('\n')
      .filter(line => line.startsWith('|'))
      .slice(2)
      .map(line =>
        line
          .split('|')
          .slice(1, -1)
          .map(cell => cell.trim()),
      );
  }

  #section(heading: string): string {
    const section = this.#text
      .split(/^#{2,} /m)
      .find(text => text.startsWith(`${heading}\n`));
    if (!section) {
      throw new Error(`docs/${this.#name} has no heading "${heading}"`);
    }
    return section;
  }
}
