import type { Cluster, ClusterActions } from './Cluster';
import type { Health } from './Health';
import type { TimelineEvent } from './TimelineEvent';

/**
 * One cluster, as its page shows it.
 *
 * @public
 */
export interface ClusterOverview {
  /** Absent when there is no such cluster. */
  current?: { cluster: Cluster; health: Health; actions: ClusterActions };
  /** Newest first. Empty while the database is down. */
  timeline: TimelineEvent[];
  /** Set while the timeline or the actions cannot be had. It says why. */
  outage?: string;
}
