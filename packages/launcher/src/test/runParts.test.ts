import { writeFileSync } from 'node:fs';
import { runParts } from './runParts';

const PASSED = { passed: 1, failed: [], skipped: [] };

async function run(...parts) {
  let output = '';
  const tally = await runParts(parts, [], text => (output += text));
  return { tally, output };
}

it('runs a check beside the tests, and shows its output when it ends', async () => {
  const checked = Promise.withResolvers();
  const { tally, output } = await run(
    { name: 'unit', run: () => checked.promise },
    {
      name: 'lint',
      beside: true,
      async run({ logFile }) {
        writeFileSync(logFile, 'An unused import\n');
        checked.resolve(PASSED);
        return { ...PASSED, failed: ['lint'] };
      },
    },
  );

  expect(output).toContain('An unused import\n== lint failed');
  expect(tally).toMatchObject({ passed: 2, failed: ['lint'] });
});

it('counts a part that could not start as failed, and goes on', async () => {
  const { tally } = await run(
    { name: 'api', run: () => Promise.reject(new Error('no etcd')) },
    { name: 'browser', run: async () => PASSED },
  );
  expect(tally).toMatchObject({ passed: 1, failed: ['api: no etcd'] });
});
