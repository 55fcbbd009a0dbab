import type { Damage } from '../../faults/Fault';
import type { HostedCluster, Machine, NodePool } from '../objects';
import type { Rollout } from '../Rollout';

/** One cluster at one moment. Every status and simulated object is a pure function of it. */
export interface Scene {
  cluster: HostedCluster;
  controlPlaneNamespace: string;
  rollout?: Rollout;
  pools: NodePool[];
  /** Oldest first. */
  machines: Machine[];
  hasWorkers: boolean;
  damage: Damage;
}
