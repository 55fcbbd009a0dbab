import { parse } from 'csv-parse/sync';
import type { Header } from './Header';

function split(line: string, { columns, separator }: Header): string[] {
  if (separator) {
    const [cells = []] = parse(line, {
      delimiter: separator,
      relax_quotes: true,
      skip_records_with_error: true,
    });
    // Only the last cell, the message, may hold a separator without quotes.
    const last = columns.length - 1;
    const rest = cells.slice(last).join(separator);
    return [...cells.slice(0, last), rest.replace(/[\s|,;]+$/, '')];
  }
  const isAligned = columns.every(({ at }) => !line.charAt(at - 1).trim());
  return isAligned
    ? columns.map(({ at }, index) =>
        line.slice(index && at, columns[index + 1]?.at),
      )
    : [];
}

/** A line's cells under their titles. There are none if its spacing does not follow the header's. */
export function cellsByTitle(
  line: string,
  header: Header,
): Record<string, string> {
  return Object.fromEntries(
    split(line, header).map((cell, index) => [
      header.columns[index].title,
      cell.trim(),
    ]),
  );
}
