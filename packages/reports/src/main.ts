import { readFile, writeFile } from 'node:fs/promises';
import { relative } from 'node:path';
import { parseArgs } from 'node:util';
import { apiReports } from './apiReports';
import { openApiReport } from './openApiReport';
import { ROOT } from './root';

async function main(): Promise<void> {
  const { check } = parseArgs({
    options: { check: { type: 'boolean' } },
  }).values;
  for (const { path, content } of [
    await openApiReport(),
    ...(await apiReports()),
  ]) {
    if (content === (await readFile(path, 'utf8').catch(() => undefined))) {
      continue;
    }
    if (check) {
      console.error(
        `${relative(ROOT, path)} differs from the code. Run scripts/reports, and check that the change breaks no caller.`,
      );
      process.exitCode = 1;
    } else {
      await writeFile(path, content);
      console.error(`Wrote ${relative(ROOT, path)}`);
    }
  }
}

main().catch(error => {
  console.error(String(error));
  process.exitCode = 2;
});
