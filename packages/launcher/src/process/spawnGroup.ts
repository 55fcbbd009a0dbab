import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';

export interface GroupOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** Output is appended here. Without it, output goes to ours. */
  logFile?: string;
  user?: { uid: number; gid: number };
}

export interface ProcessGroup {
  /** The program's exit code; 1 when a signal ended it. */
  exited: Promise<number>;
  /** Aborted once the program has ended. */
  ended: AbortSignal;
  /** The last lines of its log file. */
  tail(lines?: number): string;
  stop(): Promise<void>;
}

const GRACE_SECONDS = 10;

// A subshell holds the read end of a pipe from us. However we end, SIGKILL included, the pipe closes and it ends the group.
const TETHER = `
exec 3<&0
(trap '' TERM; read -r _ <&3; kill -TERM 0; sleep ${GRACE_SECONDS}; kill -KILL 0) >/dev/null 2>&1 &
exec "$@" </dev/null 3<&-
`;

/** Runs a program in a process group of its own, none of which outlives the program or this process. */
export function spawnGroup(
  command: string[],
  options: GroupOptions,
): ProcessGroup {
  const { cwd, env, logFile, user } = options;
  const output = logFile ? openSync(logFile, 'a', 0o600) : 'inherit';
  const child = spawn('sh', ['-c', TETHER, 'sh', ...command], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['pipe', output, output],
    detached: true,
    ...user,
  });
  if (output !== 'inherit') {
    closeSync(output);
  }

  const killGroup = (): void => {
    try {
      if (child.pid) {
        process.kill(-child.pid, 'SIGKILL');
      }
    } catch {
      // It has no member left.
    }
  };
  const ended = new AbortController();
  const exited = new Promise<number>(resolve => {
    child
      .once('exit', code => resolve(code ?? 1))
      .once('error', () => resolve(1));
  }).finally(() => {
    killGroup();
    ended.abort();
  });

  return {
    exited,
    ended: ended.signal,
    tail: (lines = 20) =>
      logFile
        ? readFileSync(logFile, 'utf8')
            .trimEnd()
            .split('\n')
            .slice(-lines)
            .join('\n')
        : '',
    async stop(): Promise<void> {
      child.stdin?.destroy();
      await exited;
    },
  };
}
