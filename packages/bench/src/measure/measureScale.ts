import { type LightFleet, makeLightFleet } from '../fleet/LightFleet';
import type { Row } from '../report/Row';
import type { Run } from '../Run';
import { costOfViews } from './costOfViews';
import { delayInRelists } from './delayInRelists';
import { costOfChanges, latencyOfChanges } from './measureChanges';
import { type Memory, memoryAdded, minus } from './memoryAdded';
import { prepareSilence } from './prepareSilence';
import {
  type FleetFigures,
  type Growing,
  growthRow,
  idleRow,
  limitRows,
  shutdownRow,
} from './scaleRows';
import { timeStarts } from './timeStarts';
import { watchIdle } from './watchIdle';

const startWithGuests = ({
  backend,
  clusters,
  hubs,
}: LightFleet): Promise<Memory> =>
  memoryAdded(
    backend,
    clusters,
    hubs[0].clusters.map(({ name }) => name),
  );

/** Everything that is measured on the light server. */
export async function measureScale(run: Run): Promise<Row[]> {
  const { plan, progress } = run;
  progress('Making two fleets on the light server');
  const small = await makeLightFleet(run, plan.small);
  const large = await makeLightFleet(run, plan.large);
  const both = [small, large];
  const onBoth = <T>(work: (fleet: LightFleet) => Promise<T>): Promise<T[]> =>
    Promise.all(both.map(work));

  progress('Memory of the clusters alone');
  const ofClusters = await onBoth(({ hubSideOnly, clusters }) =>
    memoryAdded(hubSideOnly, clusters, []),
  );

  progress('Starts, by turns with bare lists');
  const starts = await timeStarts(run, both);
  await onBoth(({ hubSideOnly }) => hubSideOnly.stop());

  progress(`Memory with guests, and ${plan.idleSeconds} s of idleness`);
  const measureSilence = plan.awaitsSilence && (await prepareSilence(run));
  const [, withGuests] = await onBoth(startWithGuests);
  const [idle, silence] = await Promise.all([
    watchIdle(large.backend, `idle-${large.clusters}`, plan.idleSeconds),
    measureSilence && measureSilence(),
  ]);

  progress('Views, in both fleets by turns');
  const costs = await costOfViews(run, {
    small: small.backend,
    large: large.backend,
  });

  progress('Changes and relists');
  // The small fleet's too, so that both have the same past.
  await latencyOfChanges(run, small);
  const latency = await latencyOfChanges(run, large);
  const cpuPerChange = await onBoth(fleet => costOfChanges(run, fleet));
  await small.backend.stop();
  const loopDelay = await delayInRelists(run, large);
  const shutdown = await large.backend.shutDown();
  await large.backend.stop();
  await onBoth(({ light }) => light.stop());

  const [ofSmall, ofLarge] = [plan.small, plan.large].map(
    (size, at): Growing => ({
      ...size,
      ...starts[at],
      ofClusters: ofClusters[at],
      cpuPerChange: cpuPerChange[at],
    }),
  );
  const { hostedCluster, nodePool } = large.whole.clusters[0];
  const figures: FleetFigures = {
    ...ofLarge,
    bytesPerCluster: JSON.stringify([hostedCluster, nodePool]).length,
    ofGuests: minus(withGuests, ofLarge.ofClusters),
    idle,
    latency,
    loopDelay,
    shutdown,
  };
  return [
    ...limitRows(figures),
    growthRow(ofSmall, ofLarge, costs),
    idleRow(figures),
    ...(silence ? [silence] : []),
    shutdownRow(figures),
  ];
}
