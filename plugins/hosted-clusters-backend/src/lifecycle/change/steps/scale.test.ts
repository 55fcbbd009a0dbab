import { scale } from './scale';

/** Scales a cluster whose first pool has 1 worker, and whose second autoscales from 1 to 2. */
const scaleTo = workers =>
  scale({
    change: { workers },
    entry: { cluster: {}, hostedCluster: { metadata: { name: 'web' } } },
    record: {},
    pools: [
      { metadata: { name: 'web' }, spec: { replicas: 1 } },
      {
        metadata: { name: 'web-batch' },
        spec: { autoScaling: { min: 1, max: 2 } },
      },
    ],
  });

it('warns that a fixed total does not stop another pool from autoscaling', () => {
  expect(scaleTo(3)).toMatchObject({
    pools: { workers: 2 },
    findings: [
      {
        severity: 'warning',
        message: expect.stringMatching(/web-batch.*3 to 4 workers/),
      },
    ],
  });
  expect(scaleTo({ min: 2, max: 4 }).findings).toEqual([]);
});

it.each([
  [{ min: 3, max: 3 }, /narrower.*web-batch.*at least 1 above/],
  [{ min: 1, max: 3 }, /leave that pool none/],
  [1, /leave that pool none/],
])('says why a total of %j is refused', (workers, message) => {
  expect(scaleTo(workers).findings).toMatchObject([
    { severity: 'error', message: expect.stringMatching(message) },
  ]);
});
