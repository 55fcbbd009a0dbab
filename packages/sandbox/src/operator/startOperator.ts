import { type Loop, WorkQueue } from '../controllers/WorkQueue';
import type { KubeClient } from '../kube/KubeClient';
import { Guests, type GuestsOptions } from './guests/Guests';
import { HubView } from './HubView';
import { FINALIZER } from './objects';
import { Pace } from './Pace';
import { reconcilePools } from './reconcilePools';
import { runCluster } from './runCluster';
import { Simulation } from './Simulation';
import { tearDown } from './tearDown';

/** Plays the HyperShift operator on a hub until `loop.signal` aborts. The caller then stops the guests. */
export async function startOperator(
  client: KubeClient,
  options: { speed: number; guests: GuestsOptions },
  loop: Loop,
): Promise<Guests> {
  const simulations = new Map<string, Simulation>();
  const queue = new WorkQueue(loop, reconcile);
  const hub = new HubView(client, loop.signal, key => queue.add(key));
  const guests = new Guests(options.guests, loop, key => queue.add(key));
  const ready = hub.synced.then(() => guests.prune(hub.clusters.all()));

  async function simulationOf(key: string): Promise<Simulation> {
    const known = simulations.get(key);
    if (known && known.uid === known.cluster?.metadata.uid) {
      return known;
    }
    await guests.remove(known?.uid);
    const pace = new Pace(options.speed, ms => queue.add(key, ms));
    const simulation = new Simulation(key, hub, guests, pace);
    simulations.set(key, simulation);
    return simulation;
  }

  async function reconcile(key: string): Promise<void> {
    await ready;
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

  await ready;
  return guests;
}
