import { setTimeout as sleep } from 'node:timers/promises';
import { API, type Backend } from '../backend/Backend';
import { untilQuiet } from '../backend/settle';

export interface Idleness {
  writes: number;
  feedChanges: number;
  percentOfCore: number;
  /** In the time just before, in which V8 compacts what the start has left on the heap. That happens once. */
  settlingPercent: number;
  settlingSeconds: number;
}

const SETTLING_SHARE = 2 / 7;

/** Leaves a backend alone, and says what it did meanwhile. Writes and changes count while it settles too. */
export async function watchIdle(
  backend: Backend,
  name: string,
  seconds: number,
): Promise<Idleness> {
  async function percentOfCore(part: string, time: number): Promise<number> {
    const { cpu } = await backend.spend(part, () => sleep(time * 1000));
    return cpu / time / 10;
  }
  await untilQuiet(backend);
  const feed = { path: `${API}/catalog-feed`, asService: true };
  const feedBefore = await backend.send(feed);
  const writesBefore = await backend.ask('writes');
  const settlingSeconds = seconds * SETTLING_SHARE;
  return {
    settlingSeconds,
    settlingPercent: await percentOfCore(`settling-${name}`, settlingSeconds),
    percentOfCore: await percentOfCore(name, seconds),
    writes: (await backend.ask('writes')) - writesBefore,
    feedChanges: Number(!feedBefore.equals(await backend.send(feed))),
  };
}
