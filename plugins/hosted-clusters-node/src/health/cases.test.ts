import {
  CASE_NAMES,
  causesOf,
  faultsOf,
  readCase,
  textOf,
} from './__testUtils__/cases';
import { diagnose } from './diagnose';

describe.each(CASE_NAMES)('%s', name => {
  const { snapshot, now, expected } = readCase(name);
  const health = diagnose(snapshot, now);

  it('has its cause and no other', () => {
    expect(causesOf(health)).toEqual(
      expected.cause === 'none' ? [] : [expected.cause],
    );
  });

  it('has its evidence, a command, and its symptoms beneath the finding', () => {
    for (const finding of faultsOf(health)) {
      expect(
        expected.evidence.filter(text => !textOf(finding).includes(text)),
      ).toEqual([]);
      expect(finding.command).toMatch(/^(oc|curl) /);
      expect(finding.symptoms).toEqual(
        expect.arrayContaining(expected.symptoms),
      );
    }
    expect(['degraded', 'unavailable'].includes(health.status)).toBe(
      expected.cause !== 'none',
    );
  });
});
