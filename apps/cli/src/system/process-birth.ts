import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** When a process began, which tells it from a later one with the same pid. Undefined once it has ended. */
export function birthOf(pid: number): string | undefined {
  return process.platform === 'linux' ? birthFromProc(pid) : birthFromPs(pid);
}

function birthFromProc(pid: number): string | undefined {
  let stat: string;
  try {
    stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch {
    return undefined;
  }
  // The command's name is in brackets and may hold spaces. See proc_pid_stat(5) for the fields after it.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, threads, startTicks] = [fields[0], fields[17], fields[19]];
  // A zombie holds its ports and file locks until its other threads are gone.
  if (state === 'Z' && Number(threads) <= 1) return undefined;
  return [readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim(), startTicks].join(' ');
}

function birthFromPs(pid: number): string | undefined {
  const { stdout } = spawnSync('ps', ['-o', 'state=', '-o', 'lstart=', '-p', String(pid)], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C', TZ: 'UTC' },
  });
  const [state, ...startedAt] = stdout.trim().split(/\s+/);
  return !state || state.startsWith('Z') ? undefined : startedAt.join(' ');
}
