import { resolve } from 'node:path';
import { upstreamDir } from 'hosted-clusters-sandbox';
import { runScript } from '../runScript';
import { runParts } from './runParts';
import { selectTests, TEST_USAGE } from './selectTests';
import { formatTally } from './Tally';

const print = (text: string): void => void process.stdout.write(text);

runScript(async () => {
  const args = process.argv.slice(2);
  if (args.includes('--help') || args.includes('-h')) {
    print(TEST_USAGE);
    return 0;
  }
  const { parts, patterns } = selectTests(args);
  if (process.env.UPSTREAM_DIR) {
    // The tests run in another directory.
    process.env.UPSTREAM_DIR = resolve(process.env.UPSTREAM_DIR);
  }

  const total = await runParts(parts, patterns, print);
  if (total.skipped.length > 0 && !upstreamDir()) {
    print(
      "\nUPSTREAM_DIR names no folder with HyperShift's own CRDs, so the tests that need them were skipped.",
    );
  }
  print(`\n${formatTally(total)}`);
  return total.failed.length > 0 ? 1 : 0;
});
