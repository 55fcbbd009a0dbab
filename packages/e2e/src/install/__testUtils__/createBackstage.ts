import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from 'hosted-clusters-launcher';
import { shell } from '../../__testUtils__/shell';
import { APP_SOURCES } from './appSources';
import { readJson } from './readJson';
import { unpin } from './unpin';
import { OLDEST_VERSIONS, type Way } from './ways';
import { writeFiles, type Files } from './writeFiles';

const LOADER = '@backstage/backend-dynamic-feature-service';

const manifestOf = (folder: string) =>
  readJson(fromRoot(folder, 'package.json'));
const ROOT = manifestOf('.');
const RANGES = {
  ...ROOT.devDependencies,
  ...manifestOf('packages/app').dependencies,
  ...manifestOf('packages/app').devDependencies,
  ...manifestOf('packages/backend').dependencies,
  '@backstage/cli-module-build': '^0.1.7',
  '@backstage/plugin-events-backend': '^0.6.5',
  '@backstage/plugin-kubernetes-backend': '^0.21.15',
  '@material-ui/core': '^4.12.2',
  '@material-ui/icons': '^4.9.1',
  '@module-federation/runtime': '^2.0.0',
};

const plugins = (...names: string[]) =>
  names.map(name => `@backstage/plugin-${name}`);

/** Developer Hub has signals and notifications only as dynamic plugins, so it cannot supply their libraries. */
const hasSignals = (way: Way) => !way.bare && way.from !== 'dynamic';

function backendPlugins(way: Way): string[] {
  const optional = plugins(
    'events-backend',
    'permission-backend',
    'permission-backend-module-allow-all-policy',
  );
  return [
    ...plugins(
      'auth-backend',
      'auth-backend-module-guest-provider',
      'catalog-backend',
      'catalog-backend-module-scaffolder-entity-model',
      'scaffolder-backend',
    ),
    ...(way.bare ? [] : optional),
    ...(hasSignals(way)
      ? plugins('notifications-backend', 'signals-backend')
      : []),
    ...(way.app ? plugins('app-backend') : []),
    ...(way.kubernetes ? plugins('kubernetes-backend') : []),
  ];
}

function filesOf(way: Way): Files {
  const pins = way.oldest ? OLDEST_VERSIONS : {};
  const ranges = (...names: string[]) =>
    Object.fromEntries(
      names.map(name => [name, pins[name] ? `^${pins[name]}` : RANGES[name]]),
    );
  const workspace = (name: string, role: string, dependencies: object) => ({
    name,
    version: '0.0.0',
    private: true,
    backstage: { role },
    dependencies,
  });
  const dynamic = way.from === 'dynamic';

  return {
    'package.json': {
      name: 'my-backstage',
      private: true,
      workspaces: ['packages/*'],
      packageManager: ROOT.packageManager,
      resolutions: { ...ROOT.resolutions, ...pins },
      devDependencies:
        way.app &&
        ranges(
          '@backstage/cli',
          '@backstage/cli-module-build',
          '@types/react',
          '@types/react-dom',
          'typescript',
        ),
    },
    // As a Backstage that is in use has one. It also keeps other people's releases from changing the result.
    'yarn.lock': fs.readFileSync(fromRoot('yarn.lock'), 'utf8'),
    '.yarnrc.yml': fs.readFileSync(fromRoot('.yarnrc.yml'), 'utf8'),
    'tsconfig.json': {
      extends: '@backstage/cli/config/tsconfig.json',
      include: ['packages/*/src'],
      compilerOptions: {
        types: [],
        jsx: 'react-jsx',
        outDir: 'dist-types',
        rootDir: '.',
      },
    },
    'app-config.yaml': `app:\n  title: My Backstage\n${way.app === 'legacy' ? '' : '  packages: all\n'}`,
    'packages/backend/package.json': workspace('backend', 'backend', {
      ...ranges(
        '@backstage/backend-defaults',
        'better-sqlite3',
        ...backendPlugins(way),
        ...(dynamic ? [LOADER] : []),
      ),
      app: way.app && 'workspace:^',
    }),
    'packages/backend/src/index.ts': [
      "import { createBackend } from '@backstage/backend-defaults';",
      dynamic ? `import { dynamicPluginsFeatureLoader } from '${LOADER}';` : '',
      'const backend = createBackend();',
      dynamic ? 'backend.add(dynamicPluginsFeatureLoader);' : '',
      ...backendPlugins(way).map(name => `backend.add(import('${name}'));`),
      'backend.start();',
    ].join('\n'),
    ...(way.app && {
      ...APP_SOURCES[way.app].files,
      'packages/app/package.json': workspace(
        'app',
        'frontend',
        ranges(
          ...APP_SOURCES[way.app].dependencies,
          ...plugins('catalog', 'scaffolder'),
          ...(hasSignals(way) ? plugins('signals') : []),
          '@backstage/ui',
          ...['react', 'react-dom', 'react-router', 'react-router-dom'],
        ),
      ),
    }),
  };
}

/** Writes and installs a small Backstage that knows nothing of hosted clusters. */
export async function createBackstage(folder: string, way: Way): Promise<void> {
  writeFiles(folder, filesOf(way));
  await shell('yarn install', folder);
  if (way.oldest === 'locked') {
    writeFiles(folder, {
      'package.json': {
        ...readJson(folder, 'package.json'),
        resolutions: ROOT.resolutions,
      },
      'yarn.lock': unpin(
        fs.readFileSync(join(folder, 'yarn.lock'), 'utf8'),
        OLDEST_VERSIONS,
      ),
    });
  }
}
