import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { CONFIG, ConfigError, describeError, ignore, Readiness, Unavailable, type Config } from '@daymark/common';
import { Installation } from '@daymark/database';
import type { Position } from '@daymark/member-store';
import { Threads } from '@daymark/tasks';
import { Inject, Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { formatEntry, type JournalEntry } from './journal-entry';
import { SegmentWriter, type Segment } from './segment';

const FORMAT_VERSION = 1;
const MAX_SEGMENT_BYTES = 1024 * 1024;
const SEGMENT_AGE_MS = 500;
const PROBE_BYTES = 64 * 1024;

interface Written {
  readonly segment: Segment;
  readonly synced?: Promise<void>;
}

/** The entries of one tick, which share a write. */
interface Pending {
  readonly lines: string[];
  readonly positions: Position[];
  hasQueued: boolean;
  readonly written: Promise<Written>;
  /** Like `written`, but never fails. */
  tried?: Promise<unknown>;
}

/** This process's own copy of the check-ins that it has acknowledged, until MySQL holds them. */
@Injectable()
export class Journal implements OnModuleInit {
  /** Oldest first. */
  readonly closed: Segment[] = [];
  bytes = 0;
  private readonly logger = new Logger('Journal');
  private readonly folder: string;
  private readonly limitBytes: number;
  private writer: SegmentWriter | undefined;
  private pending: Pending | undefined;
  private lastNumber = 0;
  private isFailing = false;

  constructor(
    @Inject(CONFIG) config: Config,
    private readonly installation: Installation,
    private readonly threads: Threads,
    readiness: Readiness,
  ) {
    this.folder = join(config.DAYMARK_DATA_DIR, 'journal');
    this.limitBytes = config.DAYMARK_JOURNAL_LIMIT_MB * 1024 * 1024;
    readiness.canQueueCheckIns = (): boolean => this.isWritable;
  }

  get isWritable(): boolean {
    return !this.isFailing && this.bytes < this.limitBytes;
  }

  get entries(): number {
    return this.segments.reduce((sum, { entries }) => sum + entries, 0);
  }

  /** The closed ones, and the one that is being written. */
  get segments(): readonly Segment[] {
    return this.writer ? [...this.closed, this.writer.segment] : this.closed;
  }

  /** Program keys mean something only in one database, so a file's name says which. */
  private get prefix(): string {
    return `v${FORMAT_VERSION}-${this.installation.name}-`;
  }

  onModuleInit(): void {
    // The files are the main thread's. The worker only reads those that it is asked to replay.
    if (!this.threads.runs('main')) return;
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      const names = readdirSync(this.folder).filter((name) => name.endsWith('.jsonl'));
      for (const name of names.filter((own) => own.startsWith(this.prefix)).sort()) this.adopt(name);
      const foreign = names.length - this.closed.length;
      if (foreign > 0)
        this.logger.warn(`${foreign} files in ${this.folder} are of another database or version, and are left alone`);
    } catch (error) {
      throw new ConfigError(`Cannot use the journal in DAYMARK_DATA_DIR: ${describeError(error)}`);
    }
  }

  /**
   * Notes a check-in that Redis has committed. That copy is synced, so this one need not be, and the check-in
   * stands even if this write fails.
   */
  remember(entry: JournalEntry, position: Position): Promise<unknown> {
    const pending = this.add(entry);
    pending.positions.push(position);
    return (pending.tried ??= pending.written.catch(ignore));
  }

  /** Resolves once a check-in that no store has is safe on disk. */
  async queue(entry: JournalEntry): Promise<Segment> {
    const pending = this.add(entry);
    pending.hasQueued = true;
    try {
      const { segment, synced } = await pending.written;
      await synced;
      return segment;
    } catch (cause) {
      throw new Unavailable('The stores are away, and the journal cannot take the check-in.', { cause });
    }
  }

  /** Closes the open segment so that it can be dealt with. While older ones wait, it may as well grow. */
  rotate(when: 'now' | 'when due'): void {
    const isDue = this.closed.length === 0 && performance.now() - (this.writer?.openedAt ?? 0) >= SEGMENT_AGE_MS;
    if (when === 'now' || isDue) this.closeWriter();
  }

  async discard(segment: Segment): Promise<void> {
    await rm(segment.path, { force: true });
    this.closed.splice(this.closed.indexOf(segment), 1);
    this.bytes -= segment.bytes;
  }

  /** A replica that is not ready gets no check-ins, so it has to find out by itself that the disk works again. */
  async probe(): Promise<void> {
    if (!this.isFailing) return;
    const writer = new SegmentWriter(this.nextPath());
    try {
      writer.append(Buffer.alloc(PROBE_BYTES, '\n'), 0);
      await writer.persist();
      this.isFailing = false;
      this.logger.log('The journal can be written again');
    } finally {
      writer.close();
      await rm(writer.segment.path);
    }
  }

  private add(entry: JournalEntry): Pending {
    this.pending ??= {
      lines: [],
      positions: [],
      hasQueued: false,
      written: new Promise<void>((resolve) => process.nextTick(resolve)).then(() => this.write()),
    };
    this.pending.lines.push(formatEntry(entry));
    return this.pending;
  }

  private write(): Written {
    const { lines = [], positions = [], hasQueued = false } = this.pending ?? {};
    this.pending = undefined;
    if (!this.isWritable) throw new Error('The journal is full');
    try {
      if (this.writer && this.writer.segment.bytes >= MAX_SEGMENT_BYTES) this.closeWriter();
      const writer = (this.writer ??= new SegmentWriter(this.nextPath()));
      const { segment } = writer;
      segment.needsReplay ||= hasQueued;
      for (const position of positions) notePosition(segment, position);
      const bytes = Buffer.from(lines.join(''));
      this.bytes += bytes.length;
      writer.append(bytes, lines.length);
      const synced = hasQueued ? writer.persist() : undefined;
      synced?.catch((error: unknown) => this.fail(error));
      return { segment, synced };
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }

  /** The file may end in a torn line, so nothing more goes into it. */
  private fail(cause: unknown): void {
    if (!this.isFailing) this.logger.error(`Cannot write the journal: ${describeError(cause)}`);
    this.isFailing = true;
    this.closeWriter();
  }

  private closeWriter(): void {
    if (!this.writer) return;
    this.closed.push(this.writer.segment);
    this.writer.close();
    this.writer = undefined;
  }

  private adopt(name: string): void {
    const path = join(this.folder, name);
    const bytes = readFileSync(path);
    const entries = bytes.toString('latin1').split('\n').length - 1;
    this.closed.push({ path, bytes: bytes.length, entries, positions: new Map(), needsReplay: true });
    this.bytes += bytes.length;
    this.lastNumber = Math.max(this.lastNumber, parseInt(name.slice(this.prefix.length)) || 0);
  }

  private nextPath(): string {
    this.lastNumber = Math.max(this.lastNumber + 1, Date.now());
    return join(this.folder, `${this.prefix}${this.lastNumber}.jsonl`);
  }
}

function notePosition(segment: Segment, position: Position): void {
  const known = segment.positions.get(position.partition);
  if (known && known.term !== position.term) segment.needsReplay = true;
  if (!known || position.offset > known.offset) segment.positions.set(position.partition, position);
}
