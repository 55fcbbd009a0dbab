import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import type { Fleet, FleetEntry } from '../fleet/types';
import type { LifecycleMetrics } from '../lifecycle/Context';

type Labels = Record<string, string>;

const SECONDS = {
  unit: 's',
  advice: {
    explicitBucketBoundaries: [
      30, 60, 120, 300, 600, 900, 1200, 1800, 3600, 7200,
    ],
  },
};

const hubOf = ({ kind, id, hub }: Cluster): string =>
  kind === 'hosted' ? (hub ?? '') : id;

/** Publishes the fleet's gauges, which are worked out only when they are collected. */
export function publishMetrics(
  metrics: MetricsService,
  fleet: Fleet,
): LifecycleMetrics {
  const count = (
    name: string,
    description: string,
    labelsOf: (entry: FleetEntry) => Labels[],
  ): void =>
    metrics.createObservableGauge(name, { description }).addCallback(result => {
      const counts = new Map<string, number>();
      for (const key of [...fleet.entries()]
        .flatMap(labelsOf)
        .map(labels => JSON.stringify(labels))) {
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
      counts.forEach((value, key) => result.observe(value, JSON.parse(key)));
    });

  count('hosted_clusters.clusters', 'Clusters by status', ({ cluster }) => [
    { hub: hubOf(cluster), kind: cluster.kind, status: cluster.status },
  ]);
  count('hosted_clusters.findings', 'Open findings by cause', ({ health }) =>
    health.findings.map(({ cause, severity }) => ({ cause, severity })),
  );

  metrics
    .createObservableGauge('hosted_clusters.watch.staleness', {
      unit: 's',
      description:
        'How long the data of a hub or an attached cluster has been stale; 0 while it is not',
    })
    .addCallback(result => {
      for (const { cluster } of fleet.entries()) {
        if (cluster.kind !== 'hosted') {
          result.observe(
            cluster.staleSince
              ? (Date.now() - Date.parse(cluster.staleSince)) / 1000
              : 0,
            { cluster: cluster.id },
          );
        }
      }
    });

  const ready = metrics.createHistogram('hosted_clusters.time_to_ready', {
    ...SECONDS,
    description: 'From creation to running',
  });
  const deleted = metrics.createHistogram('hosted_clusters.time_to_delete', {
    ...SECONDS,
    description: 'From the start of a teardown to its end',
  });
  return {
    becameReady: duration => ready.record(duration / 1000),
    wasDeleted: duration => deleted.record(duration / 1000),
  };
}
