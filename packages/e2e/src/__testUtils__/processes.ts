import { execFileSync } from 'node:child_process';

/** The processes of this machine that have not ended. */
export function listProcesses() {
  return String(execFileSync('ps', ['-Ao', 'pid=,ppid=,stat=,comm=']))
    .trim()
    .split('\n')
    .map(line => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent, , name]) => ({
      pid: Number(pid),
      parent: Number(parent),
      name,
    }));
}

export function descendantsOf(pid, all = listProcesses()) {
  return all
    .filter(({ parent }) => parent === pid)
    .flatMap(child => [child, ...descendantsOf(child.pid, all)]);
}
