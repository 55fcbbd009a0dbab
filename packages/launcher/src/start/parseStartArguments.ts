import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { fromRoot } from '../fromRoot';

export const START_USAGE = `Usage: scripts/start [OPTION...]

Runs the portal on a local sandbox. Clusters and the database are kept between runs.

  --reset            Forget the sandbox's clusters and the database first
  --dev              Reload on edits; the app is then on port 3000
  --port PORT        Listen there, and not on 7007
  --state-dir DIR    Keep the state there, and not in .sandbox
  --config FILE      Apply this Backstage config over the demo's; may be repeated

  --kubeconfig FILE  Run on your own hub, and start no sandbox. Nothing is written to the hub
  --context NAME     The context in that file, if not its current one
  --manage           Let the portal create, change and delete clusters on that hub
`;

export interface StartArguments {
  help: boolean;
  reset: boolean;
  dev: boolean;
  port: number;
  stateDir: string;
  configFiles: string[];
  ownHub?: { kubeconfig: string; context?: string; manage: boolean };
}

export function parseStartArguments(args: string[]): StartArguments {
  const { values } = parseArgs({
    args,
    options: {
      help: { type: 'boolean', short: 'h', default: false },
      reset: { type: 'boolean', default: false },
      dev: { type: 'boolean', default: false },
      port: { type: 'string', default: '7007' },
      'state-dir': { type: 'string', default: fromRoot('.sandbox') },
      config: { type: 'string', multiple: true, default: [] },
      kubeconfig: { type: 'string' },
      context: { type: 'string' },
      manage: { type: 'boolean', default: false },
    },
  });
  const { help, reset, dev, kubeconfig, context, manage } = values;
  const port = Number(values.port);
  if (!Number.isInteger(port) || port < 1 || port > 65_535) {
    throw new Error(
      `--port must be a number from 1 to 65535, not "${values.port}".`,
    );
  }
  if (kubeconfig === undefined && (manage || context !== undefined)) {
    throw new Error(
      `--${manage ? 'manage' : 'context'} is for your own hub, so it needs --kubeconfig FILE.`,
    );
  }
  return {
    help,
    reset,
    dev,
    port,
    stateDir: resolve(values['state-dir']),
    configFiles: values.config.map(file => existingFile('--config', file)),
    ownHub:
      kubeconfig === undefined
        ? undefined
        : {
            kubeconfig: existingFile('--kubeconfig', kubeconfig),
            context,
            manage,
          },
  };
}

function existingFile(option: string, file: string): string {
  const path = resolve(file);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Error(`${option} names ${path}, which is not a file.`);
  }
  return path;
}
