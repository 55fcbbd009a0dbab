export interface Config {
  hostedClusters?: {
    /** What Backstage's Kubernetes plugin shows of hosted clusters. */
    workloads?: {
      /**
       * Who sees a cluster's workloads: its `owners` and the administrators, or all `readers` of the cluster.
       * Defaults to `owners`, since pods and ConfigMaps can hold what a stranger should not read.
       */
      visibleTo?: 'owners' | 'readers';
    };
  };
}
