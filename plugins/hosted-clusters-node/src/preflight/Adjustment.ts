import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import type { HostedCluster } from '../objects';
import type { PreflightInput } from './PreflightCheck';

/** Mends what would otherwise be refused, with a merge patch of the HostedCluster's spec, and says so. */
export type Adjustment = (
  input: Pick<PreflightInput, 'hostedCluster' | 'profile' | 'hub' | 'release'>,
) => { spec: HostedCluster['spec']; finding: PreflightFinding } | undefined;
