import { publishMetrics } from './publishMetrics';

const entry = (cluster, findings = []) => ({
  cluster: { kind: 'hosted', hub: 'east', ...cluster },
  health: { findings },
});
const broken = entry({ status: 'degraded' }, [
  { cause: 'csr-pending', severity: 'error' },
]);

function publish(entries) {
  const gauges = new Map();
  const recorded = [];
  const metrics = {
    createObservableGauge: name => ({
      addCallback: callback => gauges.set(name, callback),
    }),
    createHistogram: name => ({
      record: value => recorded.push([name, value]),
    }),
  };
  const fleet = { entries: () => entries, hubs: () => [{ name: 'east' }] };
  function collect(name) {
    const samples = [];
    gauges.get(`hosted_clusters.${name}`)({
      observe: (...sample) => samples.push(sample),
    });
    return samples;
  }
  return { ...publishMetrics(metrics, fleet), collect, recorded };
}

afterEach(() => jest.useRealTimers());

it('counts clusters by status and findings by cause, down to zero', () => {
  const entries = [broken, broken];
  const { collect } = publish(entries);
  const hosted = status => ({ hub: 'east', kind: 'hosted', status });
  const cause = { cause: 'csr-pending', severity: 'error' };
  expect(collect('clusters')).toEqual([[2, hosted('degraded')]]);
  expect(collect('findings')).toEqual([[2, cause]]);

  entries.fill(entry({ status: 'healthy' }));

  expect(collect('clusters')).toEqual([
    [0, hosted('degraded')],
    [2, hosted('healthy')],
  ]);
  expect(collect('findings')).toEqual([[0, cause]]);
});

it('publishes how stale a hub is, and the stalest of its clusters', () => {
  jest.useFakeTimers({ now: new Date('2026-03-01T12:01:30Z') });
  const { collect } = publish([
    entry({ id: 'east', kind: 'hub', staleSince: '2026-03-01T12:01:00Z' }),
    entry({ id: 'gke', kind: 'attached' }),
    entry({ staleSince: '2026-03-01T12:00:00Z' }),
    broken,
  ]);

  expect(collect('watch.staleness')).toEqual([
    [30, { cluster: 'east', kind: 'hub' }],
    [0, { cluster: 'gke', kind: 'attached' }],
    [90, { cluster: 'east', kind: 'hosted' }],
  ]);
});

it('publishes durations in seconds', () => {
  const { becameReady, wasDeleted, recorded } = publish([]);

  becameReady(900_000);
  wasDeleted(60_000);

  expect(recorded).toEqual([
    ['hosted_clusters.time_to_ready', 900],
    ['hosted_clusters.time_to_delete', 60],
  ]);
});
