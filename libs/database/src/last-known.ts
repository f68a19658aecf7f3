import { readFileSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BackgroundLoop, CONFIG, ConfigError, ignore, placeOfDatabase, type Config } from '@daymark/common';
import { Inject, Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { POOL_THREAD, type PoolThread } from './connection-options';

/** A release that changes what a part holds raises it. */
const FORMAT_VERSION = 1;
const WRITE_GAP_MS = 500;

interface Stored {
  readonly origin: string;
  readonly installation: string | undefined;
  readonly value: unknown;
}

/**
 * Copies in the data folder of what a check-in needs from MySQL, so that a replica can start without it. They hold
 * secrets, so only the owner may read them. The main thread writes them.
 */
@Injectable()
export class LastKnown implements OnApplicationBootstrap, OnApplicationShutdown {
  /** Whether this start goes by the copies. */
  isInUse = false;
  /** The name of the installation that all parts belong to. */
  installation: string | undefined;
  private readonly folder: string;
  private readonly origin: string;
  private readonly changed = new Map<string, () => unknown>();
  private readonly loop = new BackgroundLoop('LastKnown', WRITE_GAP_MS, () => this.writeChanged());
  private isWriting = false;

  constructor(
    @Inject(CONFIG) config: Config,
    @Inject(POOL_THREAD) private readonly thread: PoolThread,
  ) {
    this.folder = join(config.DAYMARK_DATA_DIR, 'last-known');
    this.origin = `v${FORMAT_VERSION} ${placeOfDatabase(config.DATABASE_URL)}`;
  }

  /** Not sooner, so that only a start that has set MySQL up leaves copies. */
  async onApplicationBootstrap(): Promise<void> {
    if (this.thread === 'worker') return;
    this.isWriting = true;
    // The loop tries again, and reports a failure.
    await this.writeChanged().catch(ignore);
    this.loop.start();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    if (this.isWriting) await this.writeChanged().catch(ignore);
  }

  /** Call it after each change. `read` gives plain JSON, and is called when the part is written. */
  keep(part: string, read: () => unknown): void {
    this.changed.set(part, read);
  }

  /** Undefined if there is no whole copy from this database. */
  find(part: string): unknown {
    try {
      const { origin, installation, value } = JSON.parse(readFileSync(this.fileOf(part), 'utf8')) as Stored;
      if (origin !== this.origin || installation !== (this.installation ??= installation)) return undefined;
      return value;
    } catch {
      return undefined;
    }
  }

  recall(part: string): unknown {
    const value = this.find(part);
    if (value !== undefined) return value;
    throw new ConfigError(`MySQL is away, and ${this.fileOf(part)} is missing or of another database.`);
  }

  private fileOf(part: string): string {
    return join(this.folder, `${part}.json`);
  }

  private async writeChanged(): Promise<void> {
    for (const [part, read] of [...this.changed]) {
      this.changed.delete(part);
      const draft = `${this.fileOf(part)}.draft`;
      try {
        const stored: Stored = { origin: this.origin, installation: this.installation, value: read() };
        await mkdir(this.folder, { recursive: true, mode: 0o700 });
        await writeFile(draft, JSON.stringify(stored), { mode: 0o600, flush: true });
        await rename(draft, this.fileOf(part));
      } catch (error) {
        if (!this.changed.has(part)) this.changed.set(part, read);
        throw error;
      }
    }
  }
}
