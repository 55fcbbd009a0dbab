import type {
  ClusterRequest,
  PreflightFinding,
  ProfileSummary,
} from 'backstage-plugin-hosted-clusters-common';
import type {
  Plan,
  Profile,
  Release,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { HostedEntry, Hub } from '../fleet/types';

export interface PlanRequest {
  request: Partial<ClusterRequest>;
  /** The parser's. They come first in the result. */
  findings: PreflightFinding[];
  profile: Profile;
  hub: Hub;
  infrastructure?: string;
  now: Date;
}

export interface PlanResult {
  findings: PreflightFinding[];
  /** Absent when the request has no usable name, release or infrastructure set. Other errors leave it there. */
  plan?: Plan;
}

/** Turns requests into plans. It writes nothing. */
export interface Planner {
  profile(name: string): Profile | undefined;
  summaries(): ProfileSummary[];
  chooseHub(profile: Profile): Hub;
  /** Rejects with a `KubeError` when the hub does not answer. */
  plan(request: PlanRequest): Promise<PlanResult>;
  resolveVersion(
    profile: Profile,
    hub: Hub,
    version: string,
    arch: string,
  ): Release | PreflightFinding;
  checkScale(change: {
    profile?: Profile;
    hub: Hub;
    entry: HostedEntry;
    workers: number;
  }): PreflightFinding[];
}
