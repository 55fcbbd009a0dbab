/** Reads the start of a stream. `all` still gives everything, and leaves the source open when its reader stops early. */
export async function peek<Chunk extends { length: number }>(
  source: AsyncIterable<Chunk>,
  length: number,
): Promise<{ start: Chunk[]; ended: boolean; all: AsyncIterable<Chunk> }> {
  const iterator = source[Symbol.asyncIterator]();
  const start: Chunk[] = [];
  let ended = false;
  for (let seen = 0; seen < length && !ended;) {
    const next = await iterator.next();
    if (next.done) {
      ended = true;
    } else {
      start.push(next.value);
      seen += next.value.length;
    }
  }
  async function* all(): AsyncGenerator<Chunk> {
    yield* start;
    if (!ended) {
      yield* {
        [Symbol.asyncIterator]: () => ({ next: () => iterator.next() }),
      };
    }
  }
  return { start, ended, all: all() };
}
