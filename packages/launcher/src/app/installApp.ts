import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fromRoot } from '../fromRoot';
import { holdLock } from '../process/holdLock';
import { spawnGroup } from '../process/spawnGroup';
import { hashSources } from './hashSources';

const SOURCES = [
  'yarn.lock',
  'app-config.yaml',
  '{packages/app,plugins/hosted-clusters,plugins/hosted-clusters-common}/{package.json,src/**,public/**}',
  // The bundle carries the config schema of every package.
  'plugins/*/config.d.ts',
];
const DIST = fromRoot('packages/app/dist');
const CACHE = fromRoot('.cache');
const STAMP = join(DIST, '.sources');

/**
 * Copies the built app into `folder/dist`, and builds it first if a source has changed. Each portal serves a copy
 * of its own, so that a later build does not disturb it.
 */
export async function installApp(
  folder: string,
  progress: (step: string) => void,
): Promise<void> {
  await mkdir(CACHE, { recursive: true });
  const release = await holdLock(join(CACHE, 'app'), 900);
  if (!release) {
    throw new Error(
      'Another process has been building the app for 15 minutes; end it and try again.',
    );
  }
  try {
    const sources = hashSources(fromRoot(), SOURCES);
    if (!existsSync(STAMP) || (await readFile(STAMP, 'utf8')) !== sources) {
      progress('Building the app');
      await build();
      await writeFile(STAMP, sources);
    }
    await cp(DIST, join(folder, 'dist'), {
      recursive: true,
      filter: file => !file.endsWith('.map'),
    });
  } finally {
    await release();
  }
}

async function build(): Promise<void> {
  const logFile = join(CACHE, 'app-build.log');
  await rm(STAMP, { force: true });
  await rm(logFile, { force: true });
  const builder = spawnGroup(
    [
      'backstage-cli',
      'package',
      'build',
      '--config',
      fromRoot('app-config.yaml'),
    ],
    { cwd: fromRoot('packages/app'), env: { NODE_ENV: 'production' }, logFile },
  );
  if ((await builder.exited) !== 0) {
    throw new Error(`The app did not build:\n${builder.tail(40)}`);
  }
}
