import type { Rule } from './Rule';

export const cleanupAbandoned: Rule = {
  cause: 'cloud-resources-left',
  duringTeardown: true,
  asked: 'on-any-signal',
  find(_scene, _open, all) {
    const abandoned = all.filter(({ reason = '' }) =>
      /^CloudResources(DeletionTimedOut|CleanupSkipped)$/.test(reason),
    );
    return abandoned.length
      ? {
          signals: [],
          evidence: abandoned.flatMap(({ evidence }) => evidence),
          layer: 'teardown',
          reach: [],
          summary:
            "HyperShift has given up on the cluster's cloud resources. The deletion goes on, and may leave them behind.",
          remedy:
            "Look in the cloud account for load balancers, volumes and buckets tagged with the cluster's infraID, and delete them.",
          severity: 'info',
          confidence: 'certain',
          fixableBy: 'administrator',
        }
      : undefined;
  },
};
