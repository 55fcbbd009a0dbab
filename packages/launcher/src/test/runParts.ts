import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Part } from './Part';
import { addTallies, type Tally } from './Tally';

/** Runs the parts in at most two lanes. A part that fails stops no other. */
export async function runParts(
  parts: Part[],
  patterns: RegExp[],
  print: (text: string) => void,
): Promise<Tally> {
  async function runLane(lane: Part[], logFolder?: string): Promise<Tally> {
    const tallies: Tally[] = [];
    for (const { name, run } of lane) {
      const logFile = logFolder && join(logFolder, name);
      const startedAt = performance.now();
      print(`== ${name}\n`);
      const tally = await run({ patterns, logFile }).catch(
        (error: Error): Tally => ({
          passed: 0,
          failed: [`${name}: ${error.message}`],
          skipped: [],
        }),
      );
      const seconds = Math.round((performance.now() - startedAt) / 1000);
      const log = logFile
        ? await readFile(logFile, 'utf8').catch(() => '')
        : '';
      const outcome = tally.failed.length > 0 ? 'failed' : 'passed';
      print(`${log}== ${name} ${outcome} in ${seconds} s\n`);
      tallies.push(tally);
    }
    return addTallies(tallies);
  }

  const main = parts.filter(({ beside }) => !beside);
  const side = parts.filter(({ beside }) => beside);
  if (main.length === 0) {
    return runLane(side);
  }
  const logFolder = await mkdtemp(join(tmpdir(), 'hosted-clusters-test-'));
  try {
    return addTallies(
      await Promise.all([runLane(side, logFolder), runLane(main)]),
    );
  } finally {
    await rm(logFolder, { recursive: true, force: true });
  }
}
