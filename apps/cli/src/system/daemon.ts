import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import type { PidFile } from './pid-file';

const LOG_LINES_SHOWN = 15;

// The program runs only once its pid is on disk, so no kill of the launcher leaves one that nobody can find.
const RUN_WHEN_RECORDED = 'read -r _ && umask 077 && exec "$@" </dev/null';

export interface DaemonOptions {
  cwd: string;
  logFile: string;
  pidFile: PidFile;
  env?: NodeJS.ProcessEnv;
}

export interface Daemon {
  /** Resolves to whether it ended with status 0. */
  readonly succeeded: Promise<boolean>;
  isRunning(): boolean;
  /** The end of what this run has logged. */
  lastWords(): string;
}

/** Runs a program in a session of its own, out of reach of the terminal's Ctrl-C. */
export async function startDaemon(command: string[], { cwd, env, logFile, pidFile }: DaemonOptions): Promise<Daemon> {
  const log = openSync(logFile, 'a', 0o600);
  const logOffset = fstatSync(log).size;
  const child = spawn('/bin/sh', ['-c', RUN_WHEN_RECORDED, 'sh', ...command], {
    cwd,
    env,
    detached: true,
    stdio: ['pipe', log, log],
  });
  closeSync(log);
  const succeeded = new Promise<boolean>((resolve) => child.once('exit', (status) => resolve(status === 0)));
  await once(child, 'spawn');
  if (child.pid !== undefined) pidFile.record(child.pid);
  // If the shell is already gone, `succeeded` tells.
  child.stdin?.on('error', () => undefined).end('\n');

  return {
    succeeded,
    isRunning: () => child.exitCode === null && child.signalCode === null,
    lastWords: () =>
      readFileSync(logFile).subarray(logOffset).toString().trim().split('\n').slice(-LOG_LINES_SHOWN).join('\n'),
  };
}
