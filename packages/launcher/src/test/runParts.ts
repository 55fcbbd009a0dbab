import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Part } from './Part';
import { addTallies, type Tally } from './Tally';

/**
 * Runs the parts in two lanes. The heavy ones start many servers and wait for them with deadlines, so they take
 * turns. The light ones use the time that those spend waiting. A part that fails stops no other.
 */
export async function runParts(
  parts: Part[],
  patterns: RegExp[],
  print: (text: string) => void,
): Promise<Tally> {
  const tallies: Tally[] = [];

  async function runQueue(queue: Part[], logFolder?: string): Promise<void> {
    for (let part = queue.shift(); part; part = queue.shift()) {
      const { name } = part;
      const logFile = logFolder && join(logFolder, name);
      const startedAt = performance.now();
      print(`== ${name}\n`);
      const tally = await part
        .run({ patterns, logFile })
        .catch((error: Error): Tally => ({
          passed: 0,
          failed: [`${name}: ${error.message}`],
          skipped: [],
        }));
      const seconds = Math.round((performance.now() - startedAt) / 1000);
      const log = logFile
        ? await readFile(logFile, 'utf8').catch(() => '')
        : '';
      const outcome = tally.failed.length > 0 ? 'failed' : 'passed';
      print(`${log}== ${name} ${outcome} in ${seconds} s\n`);
      tallies.push(tally);
    }
  }

  const light = parts.filter(({ isLight }) => isLight);
  const heavy = parts.filter(({ isLight }) => !isLight);
  const foreground = async (): Promise<void> => {
    await runQueue(heavy.length > 0 ? heavy : light);
    await runQueue(light);
  };
  const logFolder = await mkdtemp(join(tmpdir(), 'hosted-clusters-test-'));
  try {
    await Promise.all([foreground(), runQueue(light, logFolder)]);
  } finally {
    await rm(logFolder, { recursive: true, force: true });
  }
  return addTallies(tallies);
}
