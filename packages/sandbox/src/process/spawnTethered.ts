import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface TetheredProcess {
  /** Aborted when the program has ended; the reason quotes its log. */
  ended: AbortSignal;
  stop(): Promise<void>;
}

// The shell holds the read end of a pipe from us. However we end, SIGKILL
// included, the pipe closes and the shell kills the program.
const TETHER = `
exec 3<&0
"$@" 3<&- &
program=$!
(read -r _ <&3; kill -9 "$program") &
tether=$!
wait "$program"
kill "$tether" 2>/dev/null
wait
`;

const COMMAND_NOT_FOUND = /: (command )?not found$/m;

/** Runs a program in `dir` that cannot outlive this process. It logs to `dir/<command>.log`. */
export function spawnTethered(
  command: string,
  args: string[],
  dir: string,
): TetheredProcess {
  const logPath = join(dir, `${command}.log`);
  const log = openSync(logPath, 'w');
  const shell = spawn('sh', ['-c', TETHER, 'sh', command, ...args], {
    cwd: dir,
    stdio: ['pipe', log, log],
    // Out of reach of the terminal's Ctrl-C, so that we stop things in order.
    detached: true,
  });
  closeSync(log);

  const ended = new AbortController();
  let stopping = false;
  const exit = new Promise<void>(resolve => {
    shell.once('exit', () => resolve()).once('error', () => resolve());
  }).then(() =>
    ended.abort(
      new Error(stopping ? `${command} was stopped` : why(command, logPath)),
    ),
  );

  return {
    ended: ended.signal,
    async stop(): Promise<void> {
      stopping = true;
      shell.stdin?.destroy();
      await exit;
    },
  };
}

function why(command: string, logPath: string): string {
  let tail: string;
  try {
    tail = readFileSync(logPath, 'utf8')
      .trim()
      .split('\n')
      .slice(-5)
      .join('\n');
  } catch {
    return `${command} ended, and its folder is gone`;
  }
  return COMMAND_NOT_FOUND.test(tail)
    ? `${command} is not on PATH. Run this through scripts/env.`
    : `${command} ended:\n${tail}`;
}
