import type { Entity } from '@backstage/catalog-model';
import { CLUSTER_ANNOTATION } from 'backstage-plugin-hosted-clusters-common';

/** The clusters that an entity's annotation names, separated by commas. */
export function clusterIdsOf(entity: Entity | undefined): string[] {
  const annotation = entity?.metadata.annotations?.[CLUSTER_ANNOTATION] ?? '';
  return annotation.split(/[\s,]+/).filter(Boolean);
}
