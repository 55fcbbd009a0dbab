import { publishMetrics } from './publishMetrics';

it('publishes clusters by status, findings by cause, staleness and durations', () => {
  jest.useFakeTimers({ now: new Date('2026-03-01T12:01:30Z') });
  const entry = (cluster, findings = []) => ({
    cluster: { kind: 'hosted', hub: 'east', ...cluster },
    health: { findings },
  });
  const entries = [
    entry({
      id: 'east',
      kind: 'hub',
      status: 'unknown',
      staleSince: '2026-03-01T12:00:00Z',
    }),
    entry({ status: 'degraded' }, [
      { cause: 'csr-pending', severity: 'error' },
    ]),
    entry({ status: 'degraded' }, [
      { cause: 'csr-pending', severity: 'error' },
    ]),
  ];
  const seen = [];
  const metrics = {
    createObservableGauge: name => ({
      addCallback: collect =>
        collect({ observe: (...sample) => seen.push([name, ...sample]) }),
    }),
    createHistogram: name => ({ record: value => seen.push([name, value]) }),
  };

  const lifecycle = publishMetrics(metrics, { entries: () => entries });
  lifecycle.becameReady(900_000);
  lifecycle.wasDeleted(60_000);

  expect(seen).toEqual([
    [
      'hosted_clusters.clusters',
      1,
      { hub: 'east', kind: 'hub', status: 'unknown' },
    ],
    [
      'hosted_clusters.clusters',
      2,
      { hub: 'east', kind: 'hosted', status: 'degraded' },
    ],
    [
      'hosted_clusters.findings',
      2,
      { cause: 'csr-pending', severity: 'error' },
    ],
    ['hosted_clusters.watch.staleness', 90, { cluster: 'east' }],
    ['hosted_clusters.time_to_ready', 900],
    ['hosted_clusters.time_to_delete', 60],
  ]);
});
