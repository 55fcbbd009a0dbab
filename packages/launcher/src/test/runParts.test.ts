import { writeFileSync } from 'node:fs';
import { runParts } from './runParts';

const PASSED = { passed: 1, failed: [], skipped: [] };

async function run(...parts) {
  let output = '';
  const tally = await runParts(parts, [], text => (output += text));
  return { tally, output };
}

it('runs two light parts at once, and shows the output of each when it ends', async () => {
  const linted = Promise.withResolvers();
  const { tally, output } = await run(
    { name: 'types', isLight: true, run: () => linted.promise },
    {
      name: 'lint',
      isLight: true,
      async run({ logFile }) {
        writeFileSync(logFile, 'An unused import\n');
        linted.resolve(PASSED);
        return { ...PASSED, failed: ['lint'] };
      },
    },
  );

  expect(output).toContain('An unused import\n== lint failed');
  expect(tally).toMatchObject({ passed: 2, failed: ['lint'] });
});

it('runs the heavy parts in turn, and the light ones beside them', async () => {
  const linted = Promise.withResolvers();
  const { output } = await run(
    { name: 'lint', isLight: true, run: () => linted.promise },
    { name: 'api', run: async () => PASSED },
    {
      name: 'browser',
      async run() {
        linted.resolve(PASSED);
        return PASSED;
      },
    },
  );

  expect(output.match(/(?<=== )(api|browser)/g).join()).toBe(
    'api,api,browser,browser',
  );
  expect(output).toContain('== lint passed');
});

it('shows the output of a light part at once when it is the only one', async () => {
  const part = {
    name: 'unit',
    isLight: true,
    run: jest.fn(async () => PASSED),
  };
  await run(part);
  expect(part.run.mock.calls).toEqual([[{ patterns: [], logFile: undefined }]]);
});

it('counts a part that could not start as failed, and goes on', async () => {
  const { tally } = await run(
    { name: 'api', run: () => Promise.reject(new Error('no etcd')) },
    { name: 'browser', run: async () => PASSED },
  );
  expect(tally).toMatchObject({ passed: 1, failed: ['api: no etcd'] });
});
