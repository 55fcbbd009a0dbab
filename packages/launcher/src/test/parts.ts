import { availableParallelism } from 'node:os';
import { fromRoot } from '../fromRoot';
import { spawnGroup } from '../process/spawnGroup';
import { findTestFiles, type TestKind } from './findTestFiles';
import type { Part } from './Part';
import { runJest } from './runJest';
import { startPostgres } from './startPostgres';
import type { Tally } from './Tally';

/** One more than there are cores, since a test spends much of its time waiting for servers. */
const workers = (most: number): number =>
  Math.min(most, availableParallelism() + 1);

/** For a part that runs beside another. */
const spareWorkers = (): number =>
  Math.min(4, Math.ceil(availableParallelism() / 2));

async function succeeds(command: string[], logFile?: string): Promise<boolean> {
  return (await spawnGroup(command, { cwd: fromRoot(), logFile }).exited) === 0;
}

async function prepare(...tools: string[]): Promise<void> {
  if (!(await succeeds(['scripts/lib/prepare', ...tools]))) {
    throw new Error('a tool could not be set up');
  }
}

/** A command that passes or fails as a whole. */
function check(name: string, description: string, command: string): Part {
  return {
    name,
    description,
    isLight: true,
    matches: patterns => patterns.length === 0,
    run: async ({ logFile }) =>
      (await succeeds(command.split(' '), logFile))
        ? { passed: 1, failed: [], skipped: [] }
        : { passed: 0, failed: [name], skipped: [] },
  };
}

function tests(
  name: TestKind,
  description: string,
  run: (files: string[], logFile?: string) => Promise<Tally>,
): Part {
  return {
    name,
    description,
    matches: patterns => findTestFiles(name, patterns).length > 0,
    run: ({ patterns, logFile }) => run(findTestFiles(name, patterns), logFile),
  };
}

/** In the order in which they run, each in its lane. */
export const PARTS: Part[] = [
  // First, so that `reports` finds its declarations written.
  check('types', 'The type checker, on source', 'tsc'),
  check(
    'lint',
    'ESLint, on source and tests',
    // `backstage-cli repo lint` would pass over a package that has no lint script.
    'eslint --ext .js,.mjs,.ts,.mts,.tsx --ignore-path .gitignore --max-warnings 0 packages plugins scripts',
  ),
  check('format', 'Prettier, on every file', 'prettier --check .'),
  check(
    'reports',
    'The API reports and the OpenAPI document match the code',
    'scripts/reports --check',
  ),
  check(
    'workflows',
    'actionlint, on the workflows and the action',
    'scripts/lib/lint-workflows',
  ),
  {
    ...tests(
      'install',
      'The packed tarballs, in a new Backstage outside the checkout',
      async (files, logFile) => {
        await prepare('kubernetes');
        const env = { INSTALL_WAYS: 'tarballs' };
        return runJest(files, { workers: 1, env, logFile });
      },
    ),
    isLight: true,
  },
  {
    ...tests('unit', '*.test.ts', (files, logFile) =>
      runJest(files, {
        workers: logFile ? spareWorkers() : workers(8),
        logFile,
      }),
    ),
    isLight: true,
  },
  tests(
    'api',
    '*.api.test.ts, on real API servers and PostgreSQL',
    async files => {
      await prepare('kubernetes', 'postgres', 'promtool');
      const postgres = await startPostgres();
      const env = {
        BACKSTAGE_TEST_DATABASE_POSTGRES15_CONNECTION_STRING: postgres.url,
      };
      return runJest(files, { workers: workers(4), env }).finally(
        postgres.stop,
      );
    },
  ),
  tests(
    'browser',
    'packages/e2e: the whole portal, in Chromium and over HTTP',
    async files => {
      await prepare('kubernetes', 'chromium');
      return runJest(files, { workers: workers(3) });
    },
  ),
];
