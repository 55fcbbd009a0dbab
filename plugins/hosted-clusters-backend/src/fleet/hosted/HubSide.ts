import type { Snapshot } from 'backstage-plugin-hosted-clusters-node/internal';
import type { KubeClient } from '../../kube/KubeClient';
import type { EvidenceSource } from '../evidence/EvidenceSource';
import type { HubConfig } from '../readClusterConfigs';

export type Staleness = Required<Pick<Snapshot, 'staleSince' | 'staleReason'>>;

/** What a cluster needs of the hub that it is on. */
export interface HubSide {
  readonly config: HubConfig;
  readonly client: KubeClient;
  readonly source: EvidenceSource;
  /** Undefined while the hub's data is fresh. */
  readonly staleness?: Staleness;
}
