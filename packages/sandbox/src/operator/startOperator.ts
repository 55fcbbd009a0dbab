import { type Loop, WorkQueue } from '../controllers/WorkQueue';
import { kinds } from '../kube/kinds';
import { type KubeClient, unlessMissing } from '../kube/KubeClient';
import { waitFor } from '../process/waitFor';
import type { Guest } from './guests/Guest';
import { Guests, type GuestsOptions } from './guests/Guests';
import { HubView } from './HubView';
import { FINALIZER, type HostedCluster } from './objects';
import { Pace } from './Pace';
import { reconcilePools } from './reconcilePools';
import { runCluster } from './runCluster';
import { Simulation } from './Simulation';
import { tearDown } from './tearDown';

export interface Operator {
  /** Resolves once all that can be done at once has been done. Real guests may still be booting. */
  caughtUp(): Promise<void>;
  /** Waits until a cluster's guest is up. */
  guest(name: string, namespace: string): Promise<Guest>;
  stopGuests(): Promise<void>;
}

const CATCH_UP_MS = 15_000;

/** Plays the HyperShift operator on a hub, until `loop.signal` aborts. */
export function startOperator(
  client: KubeClient,
  options: { speedOf(cluster: string): number; guests: GuestsOptions },
  loop: Loop,
): Operator {
  const { apiVersion, kind } = kinds.hostedCluster;
  const simulations = new Map<string, Simulation>();
  const queue = new WorkQueue(loop, reconcile);
  const hub = new HubView(client, loop.signal, key => queue.add(key));
  const guests = new Guests(options.guests, loop, key => queue.add(key));

  async function simulationOf(key: string): Promise<Simulation> {
    const known = simulations.get(key);
    if (known && known.uid === known.cluster?.metadata.uid) {
      return known;
    }
    await guests.remove(known?.uid);
    const [, name] = key.split('/');
    const pace = new Pace(options.speedOf(name), ms => queue.add(key, ms));
    const simulation = new Simulation(key, hub, guests, pace);
    simulations.set(key, simulation);
    return simulation;
  }

  async function reconcile(key: string): Promise<void> {
    await hub.synced;
    const simulation = await simulationOf(key);
    const { cluster } = simulation;
    if (cluster?.metadata.deletionTimestamp) {
      await tearDown(cluster, simulation);
      return;
    }
    const controlPlane = hub.controlPlaneOf(key);
    if (controlPlane?.metadata.deletionTimestamp) {
      await hub.controlPlanes.removeFinalizer(controlPlane, FINALIZER);
    }
    if (cluster) {
      await runCluster(cluster, simulation);
      return;
    }
    await reconcilePools(simulation);
    if (!hub.machinesOf(key).length) {
      simulations.delete(key);
    }
  }

  return {
    async caughtUp(): Promise<void> {
      await hub.synced;
      const clusters = await unlessMissing(
        client.list<HostedCluster>(apiVersion, kind),
      );
      await guests.prune(clusters ?? []);
      // A cluster that keeps the operator busy must not keep the sandbox from starting.
      const deadline = performance.now() + CATCH_UP_MS;
      await waitFor(
        () =>
          (queue.isIdle && !guests.isStartingLight) ||
          performance.now() > deadline,
        {
          intervalMs: 20,
        },
      );
    },
    guest: (name, namespace) =>
      waitFor(
        async () => {
          const { metadata } = await client.get(
            apiVersion,
            kind,
            name,
            namespace,
          );
          return guests.get(metadata.uid) ?? false;
        },
        { what: `the guest of ${name}`, timeoutMs: 180_000 },
      ),
    stopGuests: () => guests.stopAll(),
  };
}
