import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { MAX_REPLY_BYTES, ReplyTooLargeError } from '../readJson';

const NEWLINE = 0x0a;

/** Calls `onLine` for each complete line until the stream ends. What it throws ends the stream, and is thrown. */
export async function readLines(
  stream: Readable,
  onLine: (line: string) => void,
): Promise<void> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let failure: unknown;
  stream.on('data', (chunk: Buffer) => {
    try {
      let start = 0;
      let end = chunk.indexOf(NEWLINE);
      while (end !== -1 && !failure) {
        const line =
          heldBytes === 0
            ? chunk.toString('utf8', start, end)
            : Buffer.concat([...held, chunk.subarray(start, end)]).toString();
        held = [];
        heldBytes = 0;
        if (line.length > 0) {
          onLine(line);
        }
        start = end + 1;
        end = chunk.indexOf(NEWLINE, start);
      }
      if (start < chunk.length) {
        held.push(chunk.subarray(start));
        heldBytes += chunk.length - start;
      }
      if (heldBytes > MAX_REPLY_BYTES) {
        throw new ReplyTooLargeError();
      }
    } catch (error) {
      failure ??= error;
      stream.destroy();
    }
  });
  await finished(stream).catch(error => {
    failure ??= error;
  });
  if (failure) {
    throw failure;
  }
}
