import { setTimeout as sleep } from 'node:timers/promises';
import { startLightServer, waitFor } from 'hosted-clusters-sandbox';
import { Backend } from '../backend/Backend';
import { settle } from '../backend/settle';
import { LightHub } from '../fleet/LightHub';
import { makeClusters } from '../fleet/makeClusters';
import type { FleetSize } from '../Plan';
import { percentile, type Spread, spreadOf } from '../report/statistics';
import type { Run } from '../Run';
import { expiryIsShown, makeChanges } from './makeChanges';
import { type Idleness, watchIdle } from './watchIdle';

interface Memory {
  resident: number;
  heap: number;
}

/** Times are in milliseconds, and memory in MB. */
export interface FleetFigures extends FleetSize {
  bytesPerCluster: number;
  start: Spread;
  bareList: Spread;
  memory: { ofClusters: Memory; ofGuests: Memory };
  idle: Idleness;
  cpuPerChange: number;
  latency: { changes: number; p50: number; p99: number };
  loopDelay: { p99: Spread; max: number };
  shutdown: { seconds: number; exitCode: number };
}

/** A fleet whose start, memory and idleness have been measured, and which still runs. */
export interface RunningFleet {
  backend: Backend;
  /** Measures the rest, and ends it. */
  finish(): Promise<FleetFigures>;
}

const LOST_AFTER_MS = 120_000;

const minus = (a: Memory, b: Memory): Memory => ({
  resident: a.resident - b.resident,
  heap: a.heap - b.heap,
});

async function timeStart(backend: Backend, hub: LightHub): Promise<number> {
  const count = hub.clusters.length;
  const { requests } = hub.server;
  const { result } = await backend.spend(`start-${count}`, async () => {
    const firstRequest = waitFor(
      () => hub.server.requests > requests && performance.now(),
      { intervalMs: 1, longestIntervalMs: 1 },
    );
    await backend.ask('startPlugin');
    const began = await firstRequest;
    await backend.untilFleet(
      'the hub to sync',
      page => page.totalItems === count && page.unsyncedHubs.length === 0,
      20,
    );
    return performance.now() - began;
  });
  return result;
}

async function memoryAdded(
  backend: Backend,
  clusters: number,
  guests: string[],
): Promise<Memory> {
  const before = await backend.ask('memory');
  await backend.ask('startPlugin');
  await settle(backend, clusters, guests);
  return minus(await backend.ask('memory'), before);
}

async function delayInRelists(
  { plan }: Run,
  backend: Backend,
  hubs: LightHub[],
): Promise<FleetFigures['loopDelay']> {
  const delays: { p99: number; max: number }[] = [];
  while (delays.length < plan.repeats) {
    const lasts = hubs.map(hub =>
      expiryIsShown(
        hub.clusters[hub.clusters.length - 1].name,
        hub.forceRelist(),
      ),
    );
    await backend.ask('watchLoop');
    await backend.spend('relist', () =>
      Promise.all(
        lasts.map(isShown =>
          backend.until('the relist', () => isShown(backend), 20),
        ),
      ),
    );
    delays.push(await backend.ask('loopDelay'));
  }
  return {
    p99: spreadOf(delays.map(({ p99 }) => p99)),
    max: Math.max(...delays.map(({ max }) => max)),
  };
}

async function measureChanges(
  { plan }: Run,
  backend: Backend,
  hub: LightHub,
): Promise<Pick<FleetFigures, 'latency' | 'cpuPerChange'>> {
  // As many clusters change in a fleet of any size.
  const changes = {
    hub,
    clusters: hub.clusters.slice(0, plan.small.guests),
    seconds: plan.changeSeconds,
  };
  const delays = await makeChanges(changes, async isShown => {
    const began = performance.now();
    while (!(await isShown(backend))) {
      const waited = performance.now() - began;
      if (waited > LOST_AFTER_MS) {
        throw new Error('A change has not reached the API.');
      }
      // Less often as it takes longer, or the polling would keep a backend that has fallen behind from catching up.
      await sleep(Math.max(5, waited / 4));
    }
    return performance.now() - began;
  });
  // Again without the polling, which costs more than the changes.
  const { result, cpu } = await backend.spend(
    `changes-${hub.clusters.length}`,
    () => makeChanges(changes, async () => {}),
  );
  return {
    latency: {
      changes: delays.length,
      p50: percentile(delays, 50),
      p99: percentile(delays, 99),
    },
    cpuPerChange: cpu / result.length,
  };
}

/** Measures a fleet of one size on the light server, with a fresh backend for each start and each memory figure. */
export async function measureFleet(
  run: Run,
  size: FleetSize,
  idleSeconds: number,
  whileIdle?: () => Promise<void>,
): Promise<RunningFleet> {
  const { plan, progress } = run;
  progress(`Making ${size.clusters} clusters on the light server`);
  const light = await startLightServer();
  const clusters = await makeClusters(light, size.clusters, size.guests);
  const whole = new LightHub(light, 'whole', clusters);
  const withGuests = new LightHub(
    light,
    'with-guests',
    clusters.slice(0, size.guests),
  );
  const without = new LightHub(light, 'without', clusters.slice(size.guests));
  const boot = (...hubs: object[]): Promise<Backend> =>
    Backend.boot(run, { hostedClusters: { hubs } });
  const [backend, hubSideOnly, ...starters] = await Promise.all([
    boot(withGuests.config, { ...without.config, viewOnly: true }),
    boot({ ...whole.config, viewOnly: true }),
    ...Array.from({ length: plan.repeats }, () => boot(whole.config)),
  ]);

  progress('Memory of the clusters alone');
  const ofClusters = await memoryAdded(hubSideOnly, size.clusters, []);

  progress('Starts, by turns with bare lists');
  const starts: number[] = [];
  const bareLists: number[] = [];
  for (const starter of starters) {
    bareLists.push(
      await hubSideOnly.ask('listBare', whole.config, 2 * size.clusters),
    );
    starts.push(await timeStart(starter, whole));
    await starter.stop();
  }
  await hubSideOnly.stop();

  progress(
    `Memory with ${size.guests} guests, and ${idleSeconds} s of idleness`,
  );
  const guests = withGuests.clusters.map(({ name }) => name);
  const ofGuests = minus(
    await memoryAdded(backend, size.clusters, guests),
    ofClusters,
  );
  const [idle] = await Promise.all([
    watchIdle(backend, `idle-${size.clusters}`, idleSeconds),
    whileIdle?.(),
  ]);

  async function finish(): Promise<FleetFigures> {
    progress(`Changes and relists in ${size.clusters} clusters`);
    const changes = await measureChanges(run, backend, withGuests);
    const loopDelay = await delayInRelists(run, backend, [withGuests, without]);
    const shutdown = await backend.shutDown();
    await backend.stop();
    await light.stop();

    const { hostedCluster, nodePool } = clusters[0];
    return {
      ...size,
      bytesPerCluster: JSON.stringify([hostedCluster, nodePool]).length,
      start: spreadOf(starts),
      bareList: spreadOf(bareLists),
      memory: { ofClusters, ofGuests },
      idle,
      loopDelay,
      shutdown,
      ...changes,
    };
  }
  return { backend, finish };
}
