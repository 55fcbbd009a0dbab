import { stripVTControlCharacters } from 'node:util';
import { BrokenFile } from '../saved/BrokenFile';
import { isShellNoise } from '../saved/isShellNoise';
import { parseHeader, type Header } from './Header';
import { KNOWN_OPERATORS } from './knownOperators';
import { parseRow, type Row } from './Row';

const MOST_LINES = 100_000;

const unquoted = (line: string): string =>
  stripVTControlCharacters(line).replace(/^(> ?|\|)/, '');

const hasStatus = (row: Row): boolean =>
  !row.statuses || Object.keys(row.statuses).length > 0;

/** An operator's name and then a version or a gap between columns: no line of a wrapped message starts so. */
function isGarbledRow(line: string): boolean {
  const name =
    /^[\s"]*([a-z-]+)"?(?: {2}|[\t;]|,\S| ?\|| \d+\.\d+\S* [A-Z])/.exec(
      line,
    )?.[1];
  return KNOWN_OPERATORS.has(name ?? '');
}

export function looksLikeOperatorTable(lines: string[]): boolean {
  return lines.map(unquoted).some(line => {
    const row = parseRow(line);
    return row
      ? Object.keys(row.statuses ?? {}).length === 3
      : parseHeader(line)?.ofOperators;
  });
}

/** Finds the rows of `oc get clusteroperators` among whatever was pasted with them. An operator's last row counts. */
export async function readOperatorTable(
  batches: AsyncIterable<string[]>,
): Promise<Row[]> {
  const rows = new Map<string, Row>();
  let header: Header | undefined;
  /** The row that the line before belongs to. */
  let previous: Row | undefined;
  let number = 0;

  const isOperator = (row: Row): boolean =>
    KNOWN_OPERATORS.has(row.name) ||
    // The ClusterVersion, which is often asked for in the same breath.
    (row.name !== 'version' && (hasStatus(row) || Boolean(row.version))) ||
    Boolean(
      header && previous && !previous.message && row.name > previous.name,
    );

  for await (const lines of batches) {
    for (const line of lines.map(unquoted)) {
      if (++number > MOST_LINES) {
        throw new BrokenFile(`a table may have at most ${MOST_LINES} lines`);
      }
      const row =
        header?.ofOperators === false ? undefined : parseRow(line, header);
      if (row && isOperator(row)) {
        if (!row.statuses) {
          throw new BrokenFile(
            `${row.name} has fewer than three statuses, and nothing shows which are blank; keep the table's header and spacing, or save \`oc get clusteroperators -o yaml\``,
            number,
          );
        }
        // The last word of a wrapped message may happen to be an operator's name.
        if (hasStatus(row) || !rows.has(row.name)) {
          rows.set(row.name, row);
          previous = row;
        }
      } else if (parseHeader(line) || isShellNoise(line)) {
        header = parseHeader(line);
        previous = undefined;
      } else if (header?.ofOperators !== false && isGarbledRow(line)) {
        throw new BrokenFile(
          'this row cannot be read; each status must be True, False, Unknown or blank',
          number,
        );
      } else if (/^[\s,;"]*$/.test(line)) {
        header = header?.ofOperators ? header : undefined;
        previous = undefined;
      } else if (previous?.message) {
        previous.message += ` ${line.trim()}`;
      }
    }
  }
  return [...rows.values()];
}
