import { timeToReady } from './timeToReady';

const MINUTE = 60_000;
const CREATED = Date.parse('2026-03-01T12:00:00Z');
const at = minute => new Date(CREATED + minute * MINUTE).toISOString();
const completed = minute => ({
  state: 'Completed',
  completionTime: at(minute),
});
const entry = (history, fields = {}) => ({
  cluster: { createdAt: at(0), ...fields },
  hostedCluster: { status: { version: { history } } },
});
const handedOver = minute => ({
  bootstrap: { state: 'complete', since: at(minute) },
});
const NOW = new Date(at(60));

it.each([
  ['the rollout', entry([completed(10)]), 10],
  ['the first of two rollouts', entry([completed(40), completed(10)]), 10],
  [
    'the first rollout that was not abandoned',
    entry([completed(20), { ...completed(5), state: 'Partial' }]),
    20,
  ],
  ['a later bootstrap', entry([completed(10)], handedOver(12)), 12],
  ['the rollout after a bootstrap', entry([completed(10)], handedOver(8)), 10],
  ['now, without a time', entry([{ state: 'Completed' }], handedOver(8)), 60],
  ['now, for a time before the creation', entry([completed(-1)]), 60],
  ['now, for a time that is yet to come', entry([completed(61)]), 60],
])('ends with %s', (_, cluster, minutes) => {
  expect(timeToReady(cluster, NOW)).toBe(minutes * MINUTE);
});

it.each([undefined, at(61)])('is unknown for a creation at %s', createdAt => {
  expect(timeToReady(entry([completed(10)], { createdAt }), NOW)).toBe(
    undefined,
  );
});
