import { join } from 'node:path';
import { type ApiServer, startApiServer } from '../apiServer/startApiServer';
import { type CrdSource, hubCrds } from '../crds/hubCrds';
import { installCrds } from '../crds/installCrds';
import { readyMadeClusters, readyMadeParts } from '../demo/readyMadeClusters';
import { recall, store } from '../process/remember';
import { agentObjects, hubObjects } from './hubObjects';
import { seedOnce } from './seedOnce';

/** Starts the hub's API server. CRDs and objects are put in once, so that a restart undoes nobody's changes. */
export async function startHub(
  stateDir: string,
  { crds, demo, durable }: { crds: CrdSource; demo: boolean; durable: boolean },
): Promise<ApiServer> {
  const installedPath = join(stateDir, 'crds.json');
  const installed = await recall<CrdSource>(installedPath);
  // From 4.18 the real CRDs refuse `legacy-etcd`. Like the cluster in the field
  // report, it is made under a lenient CRD and outlives the upgrade.
  const first = demo ? 'own' : crds;
  const hub = await startApiServer({
    stateDir,
    durable,
    crds: installed ? [] : hubCrds(first),
  });
  try {
    await seedOnce(hub.admin, 'hub', [...hubObjects(), ...agentObjects()]);
    if (demo) {
      await seedOnce(hub.admin, 'demo', readyMadeClusters());
      await seedOnce(hub.admin, 'demo-parts', await readyMadeParts(hub.admin));
    }
    if ((installed ?? first) !== crds) {
      await installCrds(hub.admin, hubCrds(crds));
    }
    await store(installedPath, crds);
    return hub;
  } catch (error) {
    await hub.stop();
    throw error;
  }
}
