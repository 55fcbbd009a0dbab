import { image, on } from './__testUtils__/Story';
import { ago } from './__testUtils__/times';
import { phaseOf } from './phaseOf';
import { releaseVersions } from './releaseVersions';

it.each([
  ['provisioning', 'its first rollout is under way', on().installing()],
  [
    'provisioning',
    'its bootstrap is pending',
    on().annotate('hosted-clusters/bootstrap', {
      state: 'pending',
      since: ago(1),
    }),
  ],
  ['running', 'it only gains a worker', on().addMachine()],
  [
    'updating',
    'its spec names a release that it has not begun',
    on().edit({ spec: { release: { image: image('4.20.9') } } }),
  ],
  [
    'updating',
    'a pool takes a new configuration',
    on().pool('UpdatingConfig=True'),
  ],
  [
    'sleeping',
    'it was put to sleep',
    on().annotate('hosted-clusters/sleeping', 'true'),
  ],
  [
    'deleting',
    'its teardown has been asked for',
    on().annotate('hosted-clusters/deleting', {
      at: ago(1),
      reason: 'requested',
    }),
  ],
])('is %s when %s', (phase, _, { cluster, nodePool }) => {
  expect(phaseOf(cluster, [nodePool])).toBe(phase);
});

it('keeps the completed version as the current one during an upgrade', () => {
  expect(releaseVersions(on().upgrading('4.21.2').cluster)).toEqual({
    current: '4.20.8',
    desired: '4.21.2',
    controlPlaneDone: false,
  });
});
