import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Runs lines as a reader would in a shell, and gives their standard output. A failure carries all that they wrote. */
export async function shell(
  lines: string,
  cwd: string,
  env: Record<string, string> = {},
): Promise<string> {
  try {
    const { stdout } = await promisify(execFile)(
      'bash',
      ['-euo', 'pipefail', '-c', lines],
      {
        cwd,
        // In CI, Yarn would otherwise refuse to change a lockfile, which is what an installation does.
        env: {
          ...process.env,
          YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
          ...env,
        },
        maxBuffer: 64 * 1024 ** 2,
      },
    );
    return stdout;
  } catch (error) {
    const { stdout = '', stderr = '' } = error as Record<string, string>;
    throw new Error(
      `This failed in ${cwd}:\n${lines}\n${stdout.slice(-4000)}${stderr.slice(-4000)}`,
    );
  }
}
