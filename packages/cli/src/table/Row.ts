import { cellsByTitle } from './cellsByTitle';
import type { Header } from './Header';

/** One operator's line. A blank cell is absent. */
export interface Row {
  name: string;
  version?: string;
  /** By column title. Undefined when some are blank, and nothing shows which. */
  statuses?: Partial<Record<string, string>>;
  since?: string;
  message?: string;
}

const STATUS_COLUMNS = ['AVAILABLE', 'PROGRESSING', 'DEGRADED'];
const NAME = /^(?:clusteroperator[a-z.]*\/)?([a-z][a-z0-9.-]*)$/;
const VERSION = /^v?\d+\.\d+[\w.+-]*$/;
const STATUS = /^(true|false|unknown)$/i;
const AGE = /^(\d+[smhdy])+$/;
const NO_VALUE = /^(<none>|<unknown>|<invalid>|-)$/;

const statusOf = (text: string): string =>
  text[0].toUpperCase() + text.slice(1).toLowerCase();

interface Cell {
  text: string;
  at: number;
  /** The number of separators before it. */
  column: number;
}

function cellsOf(line: string, separator: string): Cell[] {
  // No cell before the message holds a space, and the message is taken from the line itself.
  return [...line.slice(0, 500).matchAll(/[^\s|,;"]+/g)]
    .slice(0, 8)
    .map(({ 0: text, index: at }) => ({
      text,
      at,
      column: line.slice(0, at).split(separator).length - 1,
    }));
}

function titleOf(cell: Cell, header: Header | undefined): string | undefined {
  if (header && !header.separator) {
    return header.columns.find(column => column.at === cell.at)?.title;
  }
  return header?.columns[cell.column]?.title;
}

function statusesOf(cells: Cell[], header?: Header): Row['statuses'] {
  const inOrder = header
    ? header.columns
        .map(({ title }) => title)
        .filter(title => STATUS_COLUMNS.includes(title))
    : STATUS_COLUMNS;
  const statuses: Row['statuses'] = {};
  for (const [index, cell] of cells.entries()) {
    const title = cells.length === 3 ? inOrder[index] : titleOf(cell, header);
    if (!title || !STATUS_COLUMNS.includes(title)) {
      return undefined;
    }
    if (STATUS.test(cell.text)) {
      statuses[title] = statusOf(cell.text);
    }
  }
  return statuses;
}

/** Undefined unless each cell has the form that its title calls for. */
function parseByColumn(line: string, header: Header): Row | undefined {
  const cells = cellsByTitle(line, header);
  const cell = (title: string): string | undefined =>
    cells[title] && !NO_VALUE.test(cells[title]) ? cells[title] : undefined;
  const fits = (title: string, form: RegExp): boolean =>
    cell(title) === undefined || form.test(cells[title]);
  const name = NAME.exec(cell('NAME') ?? '')?.[1];
  const given = STATUS_COLUMNS.filter(cell);
  if (
    !name ||
    !fits('VERSION', VERSION) ||
    !fits('SINCE', AGE) ||
    !given.every(title => fits(title, STATUS))
  ) {
    return undefined;
  }
  return {
    name,
    version: cell('VERSION'),
    statuses: Object.fromEntries(
      given.map(title => [title, statusOf(cells[title])]),
    ),
    since: cell('SINCE'),
    message: cell('MESSAGE'),
  };
}

/** Reads cells by their form, so that spacing matters only where some statuses are blank and others are not. */
function parseByForm(line: string, header?: Header): Row | undefined {
  const cells = cellsOf(line, header?.separator ?? '\t');
  const take = (...forms: RegExp[]): Cell | undefined =>
    cells[0] && forms.some(form => form.test(cells[0].text))
      ? cells.shift()
      : undefined;

  const name = take(NAME)?.text.replace(NAME, '$1');
  const version = take(VERSION, NO_VALUE);
  const statuses = STATUS_COLUMNS.flatMap(() => take(STATUS, NO_VALUE) ?? []);
  const since = take(AGE, NO_VALUE);
  const message = cells[0] && line.slice(cells[0].at).replace(/[\s|,;]+$/, '');
  const isProse = message && statuses.length < 3 && !(statuses.length && since);
  if (!name || isProse) {
    return undefined;
  }
  return {
    name,
    version: version && VERSION.test(version.text) ? version.text : undefined,
    statuses: statusesOf(statuses, header),
    since: since && AGE.test(since.text) ? since.text : undefined,
    message,
  };
}

export function parseRow(line: string, header?: Header): Row | undefined {
  return (header && parseByColumn(line, header)) ?? parseByForm(line, header);
}
