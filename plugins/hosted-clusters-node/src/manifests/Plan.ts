import type { JsonObject } from '@backstage/types';
import type { HostedCluster, Manifest } from '../objects';

/** Everything that a request comes to. */
export interface Plan {
  /** The request with its defaults, without its secrets and its CA, and with proxy credentials masked. */
  accepted: JsonObject;
  workers: number;
  /** Per worker. */
  cores?: number;
  /** Per worker. */
  memory?: string;
  /** In milliseconds. Absent when the cluster does not expire. */
  lifetime?: number;
  /** Not paused, and without the record of its owner and expiry. */
  hostedCluster: HostedCluster;
  /** Secrets, ConfigMaps and then the NodePool. They belong to the cluster. */
  parts: Manifest[];
  /** Made if absent, and never owned or deleted. */
  shared: Manifest[];
}
