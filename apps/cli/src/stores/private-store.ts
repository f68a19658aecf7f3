import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LaunchError } from '../launch.error';
import { type Daemon, startDaemon } from '../system/daemon';
import { PidFile } from '../system/pid-file';
import { poll } from '../system/poll';
import { isFree, reservePort } from '../system/ports';
import { keptSecret, makePrivateFolder, writePrivateFile } from '../system/private-files';

// Long enough to recover a large data set after a crash. A store that gives up is noticed at once.
const START_TIMEOUT_MS = 15 * 60_000;
const STOP_GRACE_MS = 60_000;

export interface StoreOptions {
  dir: string;
  binary: string;
  /** Appended to the server's command line, where they override Daymark's settings. */
  extraArgs?: string[];
}

function pidFileIn(dir: string): PidFile {
  return new PidFile(join(dir, 'process'));
}

/** Stops the store that runs in `dir`, whichever launcher started it. */
export function stopStoreIn(dir: string): Promise<void> {
  return pidFileIn(dir).stop(STOP_GRACE_MS);
}

/** The URL of the store that runs in `dir`, if one does. */
export function urlOfStoreIn(dir: string): string | undefined {
  const file = join(dir, 'url');
  return pidFileIn(dir).pid !== undefined && existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

/** A server on loopback whose data, password and log lie in a folder that only its owner can enter. */
export abstract class PrivateStore {
  abstract readonly name: string;
  abstract readonly url: string;
  readonly pidFile: PidFile;
  protected readonly password: string;
  private hasAnswered = false;

  /** The `port`, and so the `url`, is final once the server has answered. */
  constructor(
    readonly options: StoreOptions,
    public port: number,
  ) {
    makePrivateFolder(options.dir);
    this.pidFile = pidFileIn(options.dir);
    this.password = keptSecret(this.path('password'));
  }

  /** Resolves once the server answers. */
  async start(signal?: AbortSignal): Promise<Daemon> {
    const args = await this.prepare(signal);
    const daemon = await this.run([this.options.binary, ...args, ...(this.options.extraArgs ?? [])]);
    const isSettled = await poll(() => {
      signal?.throwIfAborted();
      return !daemon.isRunning() || this.answers();
    }, START_TIMEOUT_MS);
    if (!isSettled) throw this.failure('does not answer', daemon);
    if (daemon.isRunning()) {
      this.hasAnswered = true;
      writePrivateFile(this.path('url'), `${this.url}\n`);
      return daemon;
    }
    if (this.hasAnswered || (await isFree(this.port))) throw this.failure('did not start', daemon);
    // Another program has taken the port, and nobody has been told the URL yet.
    this.port = await reservePort();
    return this.start(signal);
  }

  stop(): Promise<void> {
    return stopStoreIn(this.options.dir);
  }

  /** Readies the folder, and returns the server's arguments. No password may be among them. */
  protected abstract prepare(signal?: AbortSignal): string[] | Promise<string[]>;

  protected abstract answers(): Promise<boolean>;

  protected path(...names: string[]): string {
    return join(this.options.dir, ...names);
  }

  protected run(command: string[]): Promise<Daemon> {
    return startDaemon(command, { cwd: this.options.dir, logFile: this.path('log'), pidFile: this.pidFile });
  }

  protected failure(what: string, daemon: Daemon): LaunchError {
    return new LaunchError(`${this.name} ${what}. From ${this.path('log')}:\n${daemon.lastWords()}`);
  }
}
