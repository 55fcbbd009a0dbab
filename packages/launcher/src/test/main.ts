import { resolve } from 'node:path';
import { upstreamDir } from 'hosted-clusters-sandbox';
import { runScript } from '../runScript';
import { selectTests, TEST_USAGE } from './selectTests';
import { addTallies, formatTally, type Tally } from './Tally';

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

  const tallies: Tally[] = [];
  for (const { name, run } of parts) {
    const startedAt = performance.now();
    if (patterns.length === 0) {
      print(`\n== ${name}\n`);
    }
    const tally = await run(patterns).catch((error: Error): Tally => ({
      passed: 0,
      failed: [`${name}: ${error.message}`],
      skipped: [],
    }));
    if (tally) {
      tallies.push(tally);
      const seconds = Math.round((performance.now() - startedAt) / 1000);
      print(
        `== ${name} ${tally.failed.length > 0 ? 'failed' : 'passed'} in ${seconds} s\n`,
      );
    }
  }
  if (tallies.length === 0) {
    throw new Error(
      `No part or test file matches "${args.join(' ')}"; see scripts/test --help.`,
    );
  }

  const total = addTallies(tallies);
  if (total.skipped.length > 0 && !upstreamDir()) {
    print(
      "\nUPSTREAM_DIR names no folder with HyperShift's own CRDs, so the tests that need them were skipped.",
    );
  }
  print(`\n${formatTally(total)}`);
  return total.failed.length > 0 ? 1 : 0;
});
