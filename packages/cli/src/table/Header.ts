/** The first line of a table that `oc` printed. */
export interface Header {
  /** False for a table of something else, such as nodes. */
  ofOperators: boolean;
  columns: { title: string; at: number }[];
  /** What parts the cells, unless spaces do. */
  separator?: string;
}

export function parseHeader(line: string): Header | undefined {
  const separator = /[\t|,;]/.exec(line)?.[0];
  const words = /^[\w\s"|,;()-]+$/.test(line)
    ? [
        ...line.matchAll(
          separator ? /\w[\w ()-]*?(?=\s*(["\t|,;]|$))/g : /[\w()-]+/g,
        ),
      ]
    : [];
  const columns = words.map(word => ({
    title: word[0].toUpperCase().replace('FAILING', 'DEGRADED'),
    at: word.index,
  }));
  const titles = columns.map(column => column.title);
  const ofOperators = ['NAME', 'AVAILABLE', 'PROGRESSING', 'DEGRADED'].every(
    title => titles.includes(title),
  );
  if (!ofOperators && !/^\s*NAME(SPACE)?\s+[A-Z]{3}/.test(line)) {
    return undefined;
  }
  return { ofOperators, columns, separator };
}
