import { chooseMechanisms } from './chooseMechanisms';

const plugins = [
  { plugin: 'RunOnceDuration', settings: {} },
  { plugin: 'ClusterResourceOverride', settings: {} },
];
const POLICY = 'MutatingAdmissionPolicy';
const FALLBACKS = [
  'ValidatingAdmissionPolicy',
  'ClusterResourceOverrideOperator',
];
const ALL = { mutatingPolicy: 'v1', validatingPolicy: true, olm: true };

const choose = input =>
  chooseMechanisms({ plugins, version: '4.20.8', ...input }).enforced;
const mechanisms = input => choose(input).map(({ mechanism }) => mechanism);

it.each([
  [ALL, '4.16.0', [POLICY, POLICY]],
  [{ validatingPolicy: true, olm: true }, '4.23.0', FALLBACKS],
  [{ validatingPolicy: true, olm: false }, '4.20.8', [FALLBACKS[0]]],
  [{ validatingPolicy: false, olm: true }, '4.16.0', []],
])('chooses from a discovery of %j on %s', (apis, version, expected) => {
  expect(mechanisms({ apis, version })).toEqual(expected);
});

it('keeps its choice when an upgrade brings a better one', () => {
  const earlier = choose({ apis: { ...ALL, mutatingPolicy: undefined } });
  expect(mechanisms({ apis: ALL, earlier })).toEqual(FALLBACKS);
});

it('falls back when its choice is no longer served', () => {
  const earlier = choose({ apis: ALL });
  const apis = { ...ALL, mutatingPolicy: undefined };
  expect(mechanisms({ apis, earlier })).toEqual(FALLBACKS);
});
