import { selectTests } from './selectTests';

const partsFor = (...args) => selectTests(args).parts.map(({ name }) => name);

it('runs every part by default', () => {
  expect(partsFor().join(' ')).toBe(
    'types lint format reports workflows install unit api browser',
  );
});

it('runs the parts that are named, or that have a file which matches', () => {
  expect(partsFor('api', 'lint')).toEqual(['lint', 'api']);
  expect(partsFor('mainJob')).toEqual(['browser']);
});

it.each([[['linter9']], [['api', 'mainJob']], [['--watch']]])(
  'does not pass by running nothing for %j',
  args => {
    expect(() => selectTests(args)).toThrow('see scripts/test --help');
  },
);
