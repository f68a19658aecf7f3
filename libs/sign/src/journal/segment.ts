import { appendFileSync, closeSync, fdatasync, openSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { freshRuns, ignore } from '@daymark/common';
import type { Position } from '@daymark/member-store';

/** One file of the journal. It is deleted whole, once MySQL holds all that is in it. */
export interface Segment {
  readonly path: string;
  bytes: number;
  entries: number;
  /** For each partition, where the last of its entries stands in the outbox. */
  readonly positions: Map<number, Position>;
  /** Set if the positions do not tell all: an entry is queued, a term ended, or an earlier process wrote the file. */
  needsReplay: boolean;
  /** Its name in the shared queue, once that has entries of it. */
  sharedAs?: string;
}

/** The segment that is being written. */
export class SegmentWriter {
  readonly segment: Segment;
  readonly openedAt = performance.now();
  private readonly sync = freshRuns(() => this.syncNow());
  private readonly fd: number;
  private lastSync: Promise<unknown> = Promise.resolve();
  private isListed = false;

  constructor(path: string) {
    this.fd = openSync(path, 'ax', 0o600);
    this.segment = { path, bytes: 0, entries: 0, positions: new Map(), needsReplay: false };
  }

  /** Blocking, because a write into the page cache takes less time than handing it to a thread. */
  append(bytes: Buffer, entries: number): void {
    this.segment.bytes += bytes.length;
    this.segment.entries += entries;
    appendFileSync(this.fd, bytes);
  }

  /** Resolves once all that was appended is on disk. Callers that wait together share one sync. */
  persist(): Promise<void> {
    const synced = this.sync();
    this.lastSync = synced.catch(ignore);
    return synced;
  }

  close(): void {
    this.lastSync.then(() => closeSync(this.fd)).catch(ignore);
  }

  private async syncNow(): Promise<void> {
    await promisify(fdatasync)(this.fd);
    if (this.isListed) return;
    // A new file's name is durable only once its folder is synced.
    const folder = await open(dirname(this.segment.path));
    await folder.sync().finally(() => folder.close());
    this.isListed = true;
  }
}
