import { execFile } from 'node:child_process';
import { resolve } from 'node:path';

const SCRIPT = resolve(__dirname, '../../../../scripts/cli');

// The first run bundles the program.
jest.setTimeout(120_000);

/** Runs the bundled CLI as a user does. */
export function runScript(args, { stdin = '', cwd = undefined } = {}) {
  return new Promise(done => {
    execFile(SCRIPT, args, { cwd }, (error, stdout, stderr) =>
      done({
        code: error?.code ?? 0,
        stdout,
        stderr,
        json: () => JSON.parse(stdout),
      }),
    ).stdin.end(stdin);
  });
}
