import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import { CliError } from '../CliError';

export const fullName = ({ metadata }: KubeObject): string =>
  [metadata.namespace, metadata.name].filter(Boolean).join('/');

/** The HostedCluster that `wanted` names, or the only one. */
export function pickCluster(
  objects: KubeObject[],
  wanted: string | undefined,
): KubeObject | undefined {
  const all = objects.filter(object => object.kind === 'HostedCluster');
  const matching = all.filter(
    cluster =>
      wanted === undefined ||
      [cluster.metadata.name, fullName(cluster)].includes(wanted),
  );
  if (matching.length > 1) {
    throw new CliError(
      `There are ${matching.length} HostedClusters${wanted ? ` called ${wanted}` : ''}. Pick one with --cluster:`,
      { details: matching.map(fullName).sort() },
    );
  }
  if (matching.length === 0 && wanted !== undefined) {
    throw new CliError(
      `There is no HostedCluster ${wanted}. The input has ${all.length > 0 ? 'these:' : 'none at all.'}`,
      { details: all.map(fullName).sort() },
    );
  }
  return matching[0];
}
