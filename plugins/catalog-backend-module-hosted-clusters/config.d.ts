export interface Config {
  hostedClusters?: {
    catalog?: {
      /**
       * The group that owns the entity of a cluster which has no owner. It gains no rights on that cluster.
       * Defaults to `group:default/unowned`.
       */
      defaultOwner?: string;
    };
  };
}
