import type {
  Cluster,
  Finding,
  Phase,
  Status,
} from 'backstage-plugin-hosted-clusters-common';

export type { Entry, Fault, Notice } from '../cluster/TimelineEntry';

/** Enough of a cluster to file its events, and to decide who may read them after it has gone. */
export type Subject = Pick<
  Cluster,
  'id' | 'kind' | 'uid' | 'owner' | 'profile' | 'hub'
>;

/** A finding that has been seen. One that an earlier release stored may lack any optional field. */
export interface TrackedFinding extends Partial<
  Pick<Finding, 'severity' | 'fixableBy'>
> {
  cause: string;
  openedAt: string;
  /** The highest severity that has been published since it last opened. */
  publishedAs?: Finding['severity'];
  /** The highest severity that anybody has been notified of. */
  notifiedAs?: Finding['severity'];
  /** As it was when the finding opened, or became an error. */
  summary?: string;
  /** The keys of what last showed it. */
  shownBy?: string[];
  /** How many things about the cluster could not be read even while it showed. */
  unseen?: number;
  /** True once `unseen` has been counted with fresh evidence. */
  hadEvidence?: boolean;
  /** Set until the timeline has it, which is not before this time. */
  recordAt?: string;
  /** When what showed it was first seen to be well. */
  missingSince?: string;
  /** True while it is neither reported nor seen to be well. */
  hidden?: boolean;
  /** True once the timeline says that it closed. */
  closed?: boolean;
  notified?: boolean;
  /** Who was notified; empty where the cluster had no owner. */
  notifiedOwner?: string;
  /** True once the administrators have been told. */
  escalated?: boolean;
}

/** What the timeline last said of a cluster. It is a stored format. */
export interface Observation {
  phase: Phase;
  status: Status;
  /** The version that the control plane and the workers last ran together. */
  version?: string;
  findings: TrackedFinding[];
}
