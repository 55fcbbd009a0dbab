import { CASES } from './__testUtils__/checkCases';
import { on } from './__testUtils__/checkCases/options';
import { finding, preflight } from './__testUtils__/preflight';
import { builtInChecks } from './builtInChecks';

describe.each(builtInChecks.map(check => [check.name, check]))(
  '%s',
  (name, check) => {
    it.each(Object.entries(CASES[name].trips))(
      'trips on %s',
      (_, [options, ...expected]) => {
        const { input, findings } = preflight(options);
        expect(check(input)).toEqual([finding(...expected)]);
        expect(JSON.stringify(findings)).not.toContain('hunter2');
      },
    );

    it.each(Object.entries(CASES[name].passes))('passes %s', (_, options) => {
      const { input, isWhole, parseFindings } = preflight(options);
      expect(check(input)).toEqual([]);
      expect(isWhole).toBe(true);
      expect(parseFindings).toEqual([]);
    });
  },
);

it.each(['KubeVirt', 'Agent', 'AWS', 'Azure'])(
  'has nothing to say of a plain request on %s',
  platform => {
    expect(preflight(on(platform)).findings).toEqual([]);
  },
);

it.each([
  ['operator', 'KubeVirt'],
  ['supportedVersions', 'KubeVirt'],
  ['storageClasses', 'KubeVirt'],
  ['nodes', 'KubeVirt'],
  ['networks', 'KubeVirt'],
  ['wildcardRoutes', 'KubeVirt'],
  ['agents', 'Agent'],
])('warns, and does not refuse, when it cannot read %s', (fact, platform) => {
  expect(
    preflight(on(platform, { hub: { [fact]: undefined } })).findings,
  ).toEqual([finding('warning', 'profile', /cannot read/)]);
});
