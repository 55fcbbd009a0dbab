import { Readable } from 'node:stream';
import { MAX_REPLY_BYTES } from '../readJson';
import { readLines } from './readLines';

describe('readLines', () => {
  it('joins a line, and a character, that chunks have split, and drops a line that was cut off', async () => {
    const bytes = Buffer.from('naïve\n\nsecond\ncut of');
    const lines = [];

    await readLines(
      Readable.from([...bytes].map(byte => Buffer.of(byte))),
      line => lines.push(line),
    );

    expect(lines).toEqual(['naïve', 'second']);
  });

  it('stops at the first line that its reader refuses', async () => {
    const onLine = jest.fn(JSON.parse);

    await expect(
      readLines(Readable.from([Buffer.from('1\nx\n2\n')]), onLine),
    ).rejects.toThrow('JSON');
    expect(onLine).toHaveBeenCalledTimes(2);
  });

  it('gives up on a line that never ends', async () => {
    const chunks = Array(65).fill(Buffer.alloc(MAX_REPLY_BYTES / 64));

    await expect(
      readLines(Readable.from(chunks), () => {}),
    ).rejects.toMatchObject({ name: 'ReplyTooLarge' });
  });
});
