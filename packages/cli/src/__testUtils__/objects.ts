import { dump } from 'js-yaml';

export const NOW = '2026-01-15T12:00:00Z';
const LONG_AGO = '2026-01-10T12:00:00Z';

export const yaml = (...documents) =>
  documents
    .map(d => dump(d, { noArrayIndent: true, noRefs: true }))
    .join('---\n');

export const operator = (
  name,
  { available = 'True', message = undefined, resourceVersion = '1' } = {},
) => ({
  apiVersion: 'config.openshift.io/v1',
  kind: 'ClusterOperator',
  metadata: { name, resourceVersion, creationTimestamp: LONG_AGO },
  status: {
    conditions: [
      {
        type: 'Available',
        status: available,
        message,
        lastTransitionTime: LONG_AGO,
      },
    ],
  },
});

/** A cluster whose release cannot be fetched. */
export const hostedCluster = (name, namespace = 'clusters') => ({
  apiVersion: 'hypershift.openshift.io/v1beta1',
  kind: 'HostedCluster',
  metadata: { name, namespace, creationTimestamp: LONG_AGO },
  spec: { release: { image: `registry.example.com/${name}:4.20.8` } },
  status: {
    conditions: [
      {
        type: 'ValidReleaseImage',
        status: 'False',
        reason: 'InvalidImage',
        message: `failed to lookup release image registry.example.com/${name}:4.20.8: manifest unknown`,
        lastTransitionTime: LONG_AGO,
      },
    ],
  },
});
