import { readFileSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { LaunchError } from '../launch.error';
import { poll } from './poll';
import { writePrivateFile } from './private-files';
import { birthOf } from './process-birth';

const KILL_TIMEOUT_MS = 30_000;

/** Remembers a process, so that it can be stopped even by a later launcher, and no other in its place. */
export class PidFile {
  constructor(private readonly file: string) {}

  record(pid: number): void {
    writePrivateFile(this.file, `${pid}\n${this.identityOf(pid) ?? 'ended'}\n`);
  }

  /** The pid, while it still belongs to the recorded process. */
  get pid(): number | undefined {
    let text: string;
    try {
      text = readFileSync(this.file, 'utf8');
    } catch {
      return undefined;
    }
    const [pid, identity] = text.split('\n');
    return identity && identity === this.identityOf(Number(pid)) ? Number(pid) : undefined;
  }

  /** Signals the process and, if it leads a process group, its children. */
  signal(signal: NodeJS.Signals): void {
    const pid = this.pid;
    if (pid !== undefined && !send(-pid, signal)) send(pid, signal);
  }

  ended(timeoutMs: number): Promise<boolean> {
    return poll(() => this.pid === undefined, timeoutMs);
  }

  async stop(graceMs: number): Promise<void> {
    this.signal('SIGTERM');
    // A frozen process cannot act on SIGTERM.
    this.signal('SIGCONT');
    await this.killAfter(graceMs);
  }

  async killAfter(graceMs: number): Promise<void> {
    if (!(await this.ended(graceMs))) this.signal('SIGKILL');
    if (!(await this.ended(KILL_TIMEOUT_MS))) throw new LaunchError(`The process in ${this.file} does not end.`);
    rmSync(this.file, { force: true });
  }

  /** Includes the folder's inode, so that a copy of a data folder lays no claim to the original's processes. */
  private identityOf(pid: number): string | undefined {
    const birth = birthOf(pid);
    return birth && `${birth} ${statSync(dirname(this.file), { bigint: true }).ino}`;
  }
}

function send(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return false;
    throw error;
  }
}
