import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  CompilerState,
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from '@microsoft/api-extractor';
import { ROOT, type Report } from './root';

const REPORT = 'report.api.md';

const declarationsOf = (plugin: string): string =>
  join(ROOT, 'dist-types/plugins', plugin, 'src/index.d.ts');

function configFor(
  plugin: string,
  plugins: string[],
  folder: string,
): ExtractorConfig {
  const projectFolder = join(ROOT, 'plugins', plugin);
  // Workspaces resolve to their sources, and the extractor reads only declarations.
  const paths = Object.fromEntries(
    plugins.map(other => [
      `backstage-plugin-${other}`,
      [declarationsOf(other)],
    ]),
  );
  const compilerOptions = {
    paths,
    skipLibCheck: true,
    module: 'esnext',
    moduleResolution: 'bundler',
    target: 'es2022',
    types: [],
  };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(projectFolder, 'package.json'),
    configObject: {
      projectFolder,
      mainEntryPointFilePath: declarationsOf(plugin),
      compiler: { overrideTsconfig: { compilerOptions, files: [] } },
      apiReport: {
        enabled: true,
        reportFileName: plugin,
        reportFolder: folder,
        reportTempFolder: join(folder, 'temp'),
      },
      newlineKind: 'lf',
      messages: {
        extractorMessageReporting: {
          default: { logLevel: ExtractorLogLevel.None },
          'ae-forgotten-export': {
            logLevel: ExtractorLogLevel.Warning,
            addToApiReportFile: true,
          },
        },
      },
    },
  });
}

/** The public surface of each plugin package, from the declarations that `tsc` has written. */
export async function apiReports(): Promise<Report[]> {
  const plugins = await readdir(join(ROOT, 'plugins'));
  const folder = await mkdtemp(join(tmpdir(), 'api-reports-'));
  try {
    const configs = plugins.map(plugin => configFor(plugin, plugins, folder));
    const compilerState = CompilerState.create(configs[0], {
      additionalEntryPoints: plugins.map(declarationsOf),
    });
    for (const config of configs) {
      Extractor.invoke(config, {
        compilerState,
        localBuild: true,
        messageCallback: message => Object.assign(message, { handled: true }),
      });
    }
    return await Promise.all(
      plugins.map(async plugin => ({
        path: join(ROOT, 'plugins', plugin, REPORT),
        content: await readFile(join(folder, `${plugin}.api.md`), 'utf8'),
      })),
    );
  } finally {
    await rm(folder, { recursive: true });
  }
}
