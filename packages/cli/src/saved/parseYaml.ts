import { CORE_SCHEMA, load, Type, YAMLException } from 'js-yaml';
import { BrokenFile } from './BrokenFile';
import { checkExpansion } from './checkExpansion';
import type { Piece } from './Piece';
import { PrintedYaml } from './PrintedYaml';

// The library's default schema has merge keys too, but would turn timestamps into Dates.
const SCHEMA = CORE_SCHEMA.extend({
  implicit: [
    new Type('tag:yaml.org,2002:merge', {
      kind: 'scalar',
      resolve: text => text === '<<',
    }),
  ],
});

const library = (text: string): unknown => load(text, { schema: SCHEMA });

export function parseYaml(piece: Piece): unknown {
  try {
    const value = PrintedYaml.read(piece.text, library) ?? library(piece.text);
    if (piece.text.includes('*')) {
      checkExpansion(value, piece);
    }
    return value;
  } catch (error) {
    if (!(error instanceof YAMLException)) {
      throw error;
    }
    // Where a reason quotes the file, it does so after one of these marks.
    const reason = error.reason.split(/"|!<|: /)[0].trim();
    const lastLine = piece.text.trimEnd().split('\n').length - 1;
    throw new BrokenFile(
      `not valid YAML (${reason})`,
      piece.lineOf(Math.min(error.mark?.line ?? 0, lastLine)),
    );
  }
}
