import { BrokenFile } from './BrokenFile';
import { inMib, LIMITS } from './limits';
import { peek } from './peek';
import type { SavedFile } from './SavedFile';

// As in the YAML standard: a byte order mark, or else the zero byte of an ASCII first character.
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || second === 0) {
    return 'utf-16le';
  }
  return (first === 0xfe && second === 0xff) || first === 0
    ? 'utf-16be'
    : 'utf-8';
}

export async function* decodeText(file: SavedFile): AsyncGenerator<string> {
  const { start, all } = await peek(file.bytes, 2);
  const decoder = new TextDecoder(encodingOf(Buffer.concat(start)));
  let size = 0;
  for await (const chunk of all) {
    size += chunk.length;
    if (Math.max(size, file.size ?? 0) > LIMITS.fileBytes) {
      throw new BrokenFile(
        `it is larger than the limit of ${inMib(LIMITS.fileBytes)} for one file`,
      );
    }
    // Text that is copied from a web page is indented with no-break spaces.
    yield decoder.decode(chunk, { stream: true }).replaceAll('\u00a0', ' ');
  }
  yield decoder.decode();
}
