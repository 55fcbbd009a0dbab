import { checkPieceSize } from './Piece';

/** Gives the lines in batches, since a promise for each line would take longer than parsing it. */
export async function* splitLines(
  text: AsyncIterable<string>,
): AsyncGenerator<string[]> {
  let unfinished = '';
  let afterReturn = false;
  let count = 0;
  for await (const chunk of text) {
    const fresh: string = afterReturn ? chunk.replace(/^\n/, '') : chunk;
    afterReturn = chunk ? chunk.endsWith('\r') : afterReturn;
    const lines = fresh.split(fresh.includes('\r') ? /\r\n?|\n/ : '\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    count += lines.length;
    checkPieceSize(unfinished.length, count + 1);
    yield lines;
  }
  yield [unfinished];
}
