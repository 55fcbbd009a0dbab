import { execFile } from 'node:child_process';
import { resolve } from 'node:path';

const PROGRAM = resolve(__dirname, '../../scripts/run.mts');

// The first run bundles the program.
jest.setTimeout(120_000);

/** Runs the bundled CLI as a process. */
export function run(args, { stdin = '', env = {} } = {}) {
  return new Promise(done => {
    const child = execFile(
      process.execPath,
      [PROGRAM, ...args],
      { env: { PATH: process.env.PATH, ...env } },
      (error, stdout, stderr) =>
        done({
          code: error?.code ?? 0,
          stdout,
          stderr,
          json: () => JSON.parse(stdout),
        }),
    );
    // A refusal may come before the input has been read.
    child.stdin.on('error', () => {}).end(stdin);
  });
}
