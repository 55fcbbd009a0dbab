import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  makeValidator,
  parseEntityRef,
  stringifyEntityRef,
  type ResourceEntity,
} from '@backstage/catalog-model';
import {
  CLUSTER_ANNOTATION,
  type CatalogCluster,
} from 'backstage-plugin-hosted-clusters-common';

export const LOCATION = 'hosted-clusters:fleet';

/** Tells, after a restart, which entities a silent hub answers for. */
export const HUB_ANNOTATION = 'hosted-clusters/hub';

const { isValidTag } = makeValidator();

export function entityRefOf(id: string): string {
  return stringifyEntityRef({ kind: 'Resource', name: id });
}

export function hubOf(cluster: CatalogCluster): string | undefined {
  return cluster.kind === 'hosted' ? cluster.hub : undefined;
}

/** Leaves out what the catalog would refuse, because one odd field would cost the cluster its whole entity. */
export function toEntity(
  cluster: CatalogCluster,
  defaultOwner: string,
): ResourceEntity {
  const { id, name, kind, owner, platform, consoleUrl } = cluster;
  const hub = hubOf(cluster);
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: {
      name: id,
      ...(name !== id && { title: name }),
      description: describe(cluster),
      annotations: {
        [ANNOTATION_LOCATION]: LOCATION,
        [ANNOTATION_ORIGIN_LOCATION]: LOCATION,
        [CLUSTER_ANNOTATION]: id,
        ...(hub && { [HUB_ANNOTATION]: hub }),
      },
      tags: [kind, platform?.toLowerCase() ?? ''].filter(isValidTag),
      links: consoleUrl?.startsWith('https://')
        ? [{ url: consoleUrl, title: 'Web console' }]
        : [],
    },
    spec: {
      type: 'kubernetes-cluster',
      owner: owner && isEntityRef(owner) ? owner : defaultOwner,
      ...(hub && { dependsOn: [entityRefOf(hub)] }),
    },
  };
}

function describe({ kind, hub, profile }: CatalogCluster): string {
  if (kind === 'hosted') {
    return `Hosted cluster on ${hub}, ${profile ? `from the profile ${profile}` : 'made outside the portal'}`;
  }
  return kind === 'hub'
    ? 'Hub that runs the control planes of hosted clusters'
    : 'Attached cluster, watched read-only';
}

function isEntityRef(ref: string): boolean {
  try {
    parseEntityRef(ref, { defaultKind: 'group' });
    return true;
  } catch {
    return false;
  }
}
