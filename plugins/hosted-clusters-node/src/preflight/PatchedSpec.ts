import type { HostedCluster } from '../objects';

interface OvnSubnets {
  internalJoinSubnet?: string;
  internalTransitSwitchSubnet?: string;
}

/** A spec, with the fields that only a profile's patch sets and only preflight reads. */
export type PatchedSpec = NonNullable<HostedCluster['spec']> & {
  platform?: { azure?: { topology?: string } };
  configuration?: {
    operatorhub?: {
      disableAllDefaultSources?: boolean;
      sources?: { name?: string; disabled?: boolean }[];
    };
  };
  operatorConfiguration?: {
    clusterNetworkOperator?: {
      ovnKubernetesConfig?: {
        ipv4?: OvnSubnets;
        ipv6?: OvnSubnets;
        v4InternalSubnet?: string;
        v6InternalSubnet?: string;
      };
    };
  };
};
