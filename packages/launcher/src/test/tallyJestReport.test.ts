import { tallyJestReport } from './tallyJestReport';

const file = (name, status, ...tests) => ({
  name: `/repository/${name}`,
  status,
  assertionResults: tests.map(test => ({ fullName: test, status: test })),
});

it('counts what passed, and names what failed or was skipped', () => {
  expect(
    tallyJestReport(['a.test.ts'], {
      testResults: [file('a.test.ts', 'failed', 'passed', 'failed', 'pending')],
    }),
  ).toEqual({
    passed: 1,
    failed: ['a.test.ts: failed'],
    skipped: ['a.test.ts: pending'],
  });
});

it('fails a file that broke outside its tests, and one that did not run', () => {
  expect(
    tallyJestReport(['a.test.ts', 'b.test.ts'], {
      testResults: [file('a.test.ts', 'failed')],
    }).failed,
  ).toEqual([
    'a.test.ts failed outside its tests',
    expect.stringContaining('b.test.ts was not run'),
  ]);
});
