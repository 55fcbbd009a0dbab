import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRoot } from '../fromRoot';

const BASICS =
  'bash cat chmod cksum curl cut dirname env grep gzip id ln mkdir ps readlink rm sha512sum shasum sleep tar touch tr uname';

/** A copy of the scripts in a new folder, on a machine whose PATH has the system's basics and nothing else. */
export class BareMachine {
  readonly #home = fs.realpathSync(
    fs.mkdtempSync(join(tmpdir(), 'hosted clusters ')),
  );

  constructor() {
    fs.cpSync(fromRoot('scripts'), this.path('scripts'), { recursive: true });
    fs.mkdirSync(this.path('bin'));
    const found = execFileSync('bash', ['-c', `type -P ${BASICS} || true`]);
    for (const program of String(found).trim().split('\n')) {
      fs.symlinkSync(program, this.path('bin', program.split('/').at(-1)));
    }
  }

  path(...segments) {
    return join(this.#home, ...segments);
  }

  /** Writes a shell script, by default onto PATH. */
  addProgram(name, body, folder = 'bin') {
    fs.mkdirSync(this.path(folder), { recursive: true });
    fs.writeFileSync(this.path(folder, name), `#!/bin/sh\n${body}\n`, {
      mode: 0o755,
    });
  }

  run([script, ...args], env = {}) {
    return new Promise(resolve =>
      execFile(
        this.path('scripts', script),
        args,
        {
          env: {
            PATH: this.path('bin'),
            HOME: this.#home,
            ENVTEST_MIRROR: 'file:///nowhere',
            ...env,
          },
        },
        (error, stdout, stderr) =>
          resolve({ code: error?.code ?? 0, stdout, stderr }),
      ),
    );
  }

  /** The program that set-up chose. */
  tool(name) {
    const link = this.path('.toolchain/bin', name);
    return fs.existsSync(link) ? fs.readlinkSync(link) : undefined;
  }

  remove() {
    fs.rmSync(this.#home, { recursive: true });
  }
}
