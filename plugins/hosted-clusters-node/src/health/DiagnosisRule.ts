import type {
  ClusterKind,
  Finding,
  Phase,
} from 'backstage-plugin-hosted-clusters-common';
import type { HostedCluster, NodePool } from '../objects';
import type { Snapshot } from './Snapshot';

/**
 * What an added rule is given. In the backend, the snapshot's objects have been through `trimObject`.
 *
 * @public
 */
export interface DiagnosisContext {
  snapshot: Snapshot;
  now: Date;
  kind: ClusterKind;
  phase: Phase;
  hostedCluster?: HostedCluster;
  nodePools: readonly NodePool[];
}

/**
 * A cause that the built-in rules do not know. It must be a pure function of its context.
 *
 * @public
 */
export interface DiagnosisRule {
  /** Names the rule when it fails. */
  name: string;
  /**
   * Findings come after the built-in ones and before `unknown`. One that lists among its symptoms all those of a
   * built-in finding is taken to be the deeper cause, and replaces it.
   */
  find(context: DiagnosisContext): Finding[];
}
