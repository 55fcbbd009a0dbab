import type {
  Cluster,
  Phase,
  Status,
  TimelineEvent,
} from 'backstage-plugin-hosted-clusters-common';

/** Enough of a cluster to file its events, and to decide who may read them after it has gone. */
export type Subject = Pick<
  Cluster,
  'id' | 'kind' | 'uid' | 'owner' | 'profile' | 'hub'
>;

/** A notification to a cluster's owner. */
export interface Notice {
  title: string;
  description: string;
  severity: 'normal' | 'high';
}

/** Something to add to a timeline, to tell the owner, or both. */
export interface Entry {
  event?: Omit<TimelineEvent, 'at'>;
  notice?: Notice;
  /** The entry is dropped if the cluster already has an event with this key. */
  once?: string;
}

export interface TrackedFinding {
  cause: string;
  openedAt: string;
  /** When it was first missed. */
  missingSince?: string;
  /** True once the timeline says that it closed. */
  closed?: boolean;
  notified?: boolean;
}

/** What the timeline last said of a cluster. It is a stored format. */
export interface Observation {
  phase: Phase;
  status: Status;
  /** Set while the status is `unknown`, which may be true of one replica alone. */
  unknownSince?: string;
  findings: TrackedFinding[];
}
