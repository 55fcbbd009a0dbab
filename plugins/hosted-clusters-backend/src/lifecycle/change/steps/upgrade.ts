import {
  mostWorkers,
  releaseVersions,
  type HostedCluster,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { checkUpgrade } from '../checkUpgrade';
import {
  planned,
  refuse,
  withoutProfile,
  type Step,
  type StepInput,
} from './Step';

/** Only pools that have gone ahead are taken back. One that lags behind the control plane stays where it is. */
function withdraw({ entry, pools }: StepInput, image: string): Step {
  const { hostedCluster } = entry;
  const spec = { release: { image } };
  const orders = pools
    .filter(
      pool => pool.spec?.release?.image === hostedCluster.spec?.release?.image,
    )
    .map(pool => [pool.metadata.name, { patch: { spec } }]);
  return {
    spec,
    pools: {
      image: undefined,
      ...(orders.length > 0 && { pools: Object.fromEntries(orders) }),
    },
    changes: planned(
      'version',
      `The upgrade is withdrawn, and the cluster stays at ${releaseVersions(hostedCluster).current}.`,
    ),
  };
}

/** With the pools that the same change adds or removes. */
const architecturesOf = ({ pools }: StepInput): string =>
  [...new Set(pools.flatMap(pool => pool.spec?.arch ?? []))]
    .sort()
    .join(', ') || 'amd64';

const withImage = (cluster: HostedCluster, image: string): HostedCluster => ({
  ...cluster,
  spec: { ...cluster.spec, release: { image } },
});

/** The cluster's operators run on its workers, so without any the upgrade never completes. */
function checkWorkers({
  change,
  entry,
  record,
  pools,
}: StepInput): string | undefined {
  if (change.sleeping ?? record.sleeping) {
    return 'An upgrade needs workers. Wake the cluster first.';
  }
  return entry.cluster.platform === 'None' || mostWorkers(pools) > 0
    ? undefined
    : 'An upgrade needs workers, and the cluster has none. Scale it first; one request can do both.';
}

/** Begins an upgrade. One that has not begun can be replaced, or withdrawn by asking for the running version. */
export function upgrade(input: StepInput): Step {
  const { change, entry, record, hub, profile, planner, imageBeforeUpgrade } =
    input;
  const { hostedCluster } = entry;
  if (change.version === undefined) {
    return {};
  }
  const { current, desired } = releaseVersions(hostedCluster);
  const withdrawal = imageBeforeUpgrade
    ? withdraw(input, imageBeforeUpgrade)
    : undefined;
  // The profile need not offer the running version any more.
  if (withdrawal && change.version === current) {
    return withdrawal;
  }
  if (!profile) {
    return refuse(
      'version',
      `${withoutProfile(input)}, so no versions are offered for it.`,
    );
  }
  const release = planner.resolveVersion(
    profile,
    hub,
    change.version,
    architecturesOf(input),
  );
  if ('severity' in release) {
    return { findings: [release] };
  }
  if (withdrawal && release.version === current) {
    return withdrawal;
  }
  // The same version from another image mends an upgrade whose image cannot be fetched.
  if (
    release.image === hostedCluster.spec?.release?.image ||
    (release.version === desired && !withdrawal)
  ) {
    return {};
  }
  const obstacle =
    checkUpgrade(
      imageBeforeUpgrade
        ? withImage(hostedCluster, imageBeforeUpgrade)
        : hostedCluster,
      release.version,
    ) ??
    (record.poolChange?.image && !withdrawal
      ? 'Its workers are still to follow the last upgrade. Wait for that to finish.'
      : checkWorkers(input));
  return obstacle
    ? refuse('version', obstacle)
    : {
        spec: { release: { image: release.image } },
        pools: { image: release.image },
        changes: planned(
          'version',
          `An upgrade from ${current} to ${release.version} is requested. The control plane goes first, and the workers follow.`,
          { replacesWorkers: true },
        ),
      };
}
