import {
  mkdir,
  mkdtemp,
  readdir,
  readFile,
  rm,
  writeFile,
} from 'node:fs/promises';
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

/** Workspaces resolve to their sources, and the extractor reads only declarations. This is found first. */
async function linkDeclarations(plugin: string): Promise<void> {
  const name = `backstage-plugin-${plugin}`;
  const folder = join(ROOT, 'dist-types/node_modules', name);
  await mkdir(folder, { recursive: true });
  await writeFile(
    join(folder, 'package.json'),
    JSON.stringify({ name, types: declarationsOf(plugin) }),
  );
}

function configFor(plugin: string, folder: string): ExtractorConfig {
  const projectFolder = join(ROOT, 'plugins', plugin);
  const compilerOptions = {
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
      compiler: {
        overrideTsconfig: { compilerOptions, files: [declarationsOf(plugin)] },
      },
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

/** The compiler lists a translation ref's keys in the order in which it met them, which differs from run to run. */
const sortMessages = (report: string): string =>
  report.replace(/(?:^ *readonly ".*\n)+/gm, block =>
    block
      .split(/(?<=\n)/)
      .sort()
      .join(''),
  );

/** The public surface of each plugin package, from the declarations that `tsc` has written. */
export async function apiReports(): Promise<Report[]> {
  const plugins = await readdir(join(ROOT, 'plugins'));
  const folder = await mkdtemp(join(tmpdir(), 'api-reports-'));
  try {
    await Promise.all(plugins.map(linkDeclarations));
    const configs = plugins.map(plugin => configFor(plugin, folder));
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
        content: sortMessages(
          await readFile(join(folder, `${plugin}.api.md`), 'utf8'),
        ),
      })),
    );
  } finally {
    await rm(folder, { recursive: true });
  }
}
