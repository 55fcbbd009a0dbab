import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Health } from 'backstage-plugin-hosted-clusters-common';
import { fromRoot } from 'hosted-clusters-launcher';
import { type KubeClient, startSandbox } from 'hosted-clusters-sandbox';
import pLimit from 'p-limit';
import { parse } from 'yaml';
import { API, Backend, OWNER, type Request } from '../backend/Backend';
import { settle } from '../backend/settle';
import { type BenchCluster, makeClusters } from '../fleet/makeClusters';
import type { Row } from '../report/Row';
import { show, type Spread, spreadOf } from '../report/statistics';
import type { Run } from '../Run';
import { peerConfig, peerRequest, WHOLE_FLEET } from './peer';
import { rateOf } from './rateOf';

const PREFLIGHT: Request = {
  path: `${API}/preflight`,
  body: { name: 'one-more', owner: OWNER, profile: 'dev' },
};

/** One round of the peer's lists can take a minute on a slow machine. */
const LAST_ROUND_BEGINS_MS = 60_000;

async function load(hub: KubeClient, clusters: BenchCluster[]): Promise<void> {
  const limit = pLimit(16);
  const objects = clusters.flatMap(one => [
    one.kubeconfig,
    one.nodePool,
    one.hostedCluster,
  ]);
  await Promise.all(objects.map(object => limit(() => hub.create(object))));
}

/** The rate of each request, taking turns so that all meet the same machine. */
async function alternate<K extends string>(
  { plan }: Run,
  backend: Backend,
  {
    name,
    rounds,
    requests,
  }: { name: string; rounds: number; requests: Record<K, Request> },
): Promise<Record<K, Spread>> {
  const rivals = Object.entries<Request>(requests).map(([key, request]) => ({
    key,
    request,
    rates: [] as number[],
  }));
  const until = performance.now() + LAST_ROUND_BEGINS_MS;
  for (let round = 0; round < rounds && performance.now() < until; round++) {
    for (const { key, request, rates } of round % 2
      ? rivals.toReversed()
      : rivals) {
      const { result } = await backend.spend(`${name}-${key}`, () =>
        rateOf(backend, request, plan.roundSeconds),
      );
      rates.push(result.perSecond);
    }
  }
  return Object.fromEntries(
    rivals.map(({ key, rates }) => [key, spreadOf(rates)]),
  ) as Record<K, Spread>;
}

async function viewRequests(
  backend: Backend,
  id: string,
): Promise<Record<'ours' | 'floor' | 'peer', Request>> {
  const ours = { path: `${API}/clusters/${id}/health` };
  const { operators } = await backend.read<Health>(ours);
  return {
    ours,
    floor: { path: `/api/floor/${(await backend.send(ours)).length}` },
    peer: await peerRequest(backend, id, operators.length + 2),
  };
}

async function compareViews(
  run: Run,
  backend: Backend,
  id: string,
  permissions: string,
): Promise<Row> {
  const name = `view-permissions-${permissions}`;
  await backend.ask('startPlugin');
  await settle(backend, 1, [id]);
  const requests = await viewRequests(backend, id);
  for (let round = 0; round < run.plan.warmUpRounds; round++) {
    await alternate(run, backend, { name: 'warm-up', rounds: 1, requests });
  }
  const { ours, floor, peer } = await alternate(run, backend, {
    name,
    rounds: run.plan.rounds,
    requests,
  });
  const timesPeer = ours.median / peer.median;
  const percentOfFloor = (100 * ours.median) / floor.median;
  return {
    id: name,
    measure: `One cluster's health, permissions ${permissions}`,
    result: `${show(ours)} views/s: ${show(timesPeer)} times the peer's ${show(peer)}, ${show(percentOfFloor)}% of the floor's ${show(floor)}`,
    target: '20 times the peer, 70% of the floor',
    met: timesPeer >= 20 && percentOfFloor >= 70,
    figures: { ours, floor, peer, timesPeer, percentOfFloor },
  };
}

async function compareLists(run: Run, backend: Backend): Promise<Row> {
  const { realClusters, repeats } = run.plan;
  const requests = {
    ours: { path: `${API}/clusters` },
    peer: await peerRequest(backend, WHOLE_FLEET, 2 * realClusters),
  };
  const { ours, peer } = await alternate(run, backend, {
    name: 'list',
    rounds: repeats,
    requests,
  });
  const timesPeer = ours.median / peer.median;
  return {
    id: 'list',
    measure: `First page with counts, ${show(realClusters)} clusters`,
    result: `${show(ours)} pages/s: ${show(timesPeer)} times the peer's ${show(peer)}`,
    target: '100 times the peer',
    met: timesPeer >= 100,
    figures: { ours, peer, timesPeer },
  };
}

async function countCalls(backend: Backend, id: string): Promise<Row> {
  async function callsPer(request: Request): Promise<number> {
    await backend.ask('traceCalls');
    const { answers } = await rateOf(backend, request, 0);
    return (await backend.ask('tracedCalls')) / answers;
  }
  const requests = await viewRequests(backend, id);
  const health = await callsPer(requests.ours);
  const list = await callsPer({ path: `${API}/clusters` });
  const peer = await callsPer(requests.peer);
  const preflight = await callsPer(PREFLIGHT);
  if (preflight === 0) {
    throw new Error(
      "The count of the plugin's calls is blind: a preflight must make some.",
    );
  }
  return {
    id: 'requests-per-view',
    measure: 'Requests to hub or guest per view',
    result: `${show(health)} for health, ${show(list)} for a page; the peer ${show(peer)}`,
    target: '0',
    met: health + list === 0,
    figures: { health, list, peer, preflight },
  };
}

async function timePreflight({ plan }: Run, backend: Backend): Promise<Row> {
  const times: number[] = [];
  await backend.spend('preflight', async () => {
    while (times.length < 10 * plan.rounds) {
      const began = performance.now();
      const { ok, findings } = await backend.read<{
        ok: boolean;
        findings: unknown;
      }>(PREFLIGHT);
      times.push(performance.now() - began);
      if (!ok) {
        throw new Error(
          `Preflight refused, so it did not do all of its work: ${JSON.stringify(findings)}`,
        );
      }
    }
  });
  const ms = spreadOf(times);
  return {
    id: 'preflight',
    measure: `Preflight, on a hub of ${show(plan.realClusters)} clusters`,
    result: `${show(ms)} ms`,
    target: 'median under 100 ms',
    met: ms.median < 100,
    figures: { ms },
  };
}

/** Everything that is measured on a real API server, beside the peer. */
export async function measureViews(run: Run): Promise<Row[]> {
  const { plan, folder, progress } = run;
  progress('Starting a real API server');
  const sandbox = await startSandbox({
    operator: false,
    crds: 'own',
    stateDir: join(folder, 'hub'),
  });
  const clusters = await makeClusters(
    sandbox.light,
    plan.realClusters,
    plan.realClusters,
  );
  const ids = clusters.map(({ name }) => name);
  const profiles = parse(
    readFileSync(fromRoot('packages/sandbox/demo/profiles.yaml'), 'utf8'),
  );
  const boot = (enabled: boolean): Promise<Backend> =>
    Backend.boot(run, {
      ...peerConfig(folder, sandbox.config.hubs[0], clusters[0]),
      permission: { enabled },
      hostedClusters: { ...sandbox.config, profiles },
    });
  const [off, on] = await Promise.all([
    boot(false),
    boot(true),
    // Alone at first, as the peer's label selector has the hub read every cluster.
    load(sandbox.hub.admin, clusters.slice(0, 1)),
  ]);

  const rows: Row[] = [];
  progress('Views, with the permission framework off');
  rows.push(await compareViews(run, off, ids[0], 'off'));
  await off.stop();
  progress('Views, with the permission framework on');
  rows.push(await compareViews(run, on, ids[0], 'on'));
  const calls = await countCalls(on, ids[0]);

  progress(`Filling the hub with ${plan.realClusters} clusters`);
  await load(sandbox.hub.admin, clusters.slice(1));
  await settle(on, clusters.length, ids);
  progress('Preflight and lists');
  const preflight = await timePreflight(run, on);
  // Last, as the peer's lists leave the backend with gigabytes to collect.
  rows.push(await compareLists(run, on), calls, preflight);
  await on.stop();
  await sandbox.stop();
  return rows;
}
