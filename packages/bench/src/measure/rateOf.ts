import type { Backend, Request } from '../backend/Backend';

const CONCURRENCY = 32;

/** Keeps 32 requests going for a time, and waits for the last of them. Several are sent by turns. */
export async function rateOf(
  backend: Backend,
  request: Request | Request[],
  seconds: number,
): Promise<{ answers: number; perSecond: number }> {
  const began = performance.now();
  const requests = [request].flat();
  let answers = 0;
  await Promise.all(
    Array.from({ length: CONCURRENCY }, async () => {
      do {
        await backend.fetchChunks(requests[answers++ % requests.length]);
      } while (performance.now() - began < seconds * 1000);
    }),
  );
  return { answers, perSecond: (answers * 1000) / (performance.now() - began) };
}
