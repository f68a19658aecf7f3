import { randomUUID } from 'node:crypto';
import { chunks, describeError, Gatherer, ignore, Unavailable, within } from '@daymark/common';
import { Database } from '@daymark/database';
import { Outbox } from '@daymark/member-store';
import { Task, Threads, type Work } from '@daymark/tasks';
import { Injectable, Logger } from '@nestjs/common';
import { formatEntry, type JournalEntry } from './journal-entry';
import { LINES_AT_ONCE, Replayer } from './replayer';
import type { Segment } from './segment';

/** Like the look-up before it, this leaves a check-in its answer within two seconds. */
const WAIT_MS = 400;
const LIMITS = { perRun: 500, waiting: 20_000 };
const ROWS_PER_REPLAY = 100;
/** For this long after both stores answer, rows are left to the replica that queued them. */
const OWNERS_TURN_MS = 5000;
const RETRY_FAULTY_MS = 60_000;

/** Keeps queued check-ins in MySQL too, so that they count on time although their replica is gone. */
@Injectable()
export class SharedQueue {
  /** Whether any replica's queued check-ins may not count yet. */
  awaitsReplay = true;

  private readonly logger = new Logger('Journal');
  private readonly writes = new Gatherer<Segment, [Segment, JournalEntry], never>((rows) => this.write(rows), LIMITS);
  private readonly replayRows: Work<number, Promise<boolean>>;
  /** The latest row at some moment since when both stores have answered. */
  private seen: { readonly id: number; readonly at: number } | undefined;
  private retryAt = 0;

  constructor(
    threads: Threads,
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly replayer: Replayer,
  ) {
    this.replayRows = threads.onWorker('replay-shared-queue', (through, stopping) => this.replay(through, stopping));
  }

  /** The journal has the check-in, so no failure here costs it. */
  async add(segment: Segment, entry: JournalEntry): Promise<void> {
    await within(WAIT_MS, this.writes.add(segment, [segment, entry]), () => new Unavailable()).catch(ignore);
  }

  /** Call it once the segment has been replayed. */
  async forget({ sharedAs: segment }: Segment): Promise<void> {
    if (segment !== undefined) await this.database.use((sql) => sql.queuedCheckIn.deleteMany({ where: { segment } }));
  }

  @Task('replay-shared-queue', 'Replays the check-ins that another replica has queued and left', 500, 'main')
  async tend(stopping: AbortSignal): Promise<boolean> {
    if (performance.now() < this.retryAt) return false;
    const { seen } = this;
    this.seen = undefined;
    const { _max: latest } = await this.database.use((sql) => sql.queuedCheckIn.aggregate({ _max: { id: true } }));
    this.awaitsReplay = latest.id !== null;
    if (latest.id === null) return false;

    await this.outbox.flushAll();
    this.seen = seen ?? { id: Number(latest.id), at: performance.now() };
    if (performance.now() - this.seen.at < OWNERS_TURN_MS) return false;
    try {
      if (await this.replayRows(this.seen.id, stopping)) return true;
    } catch (error) {
      if (error instanceof Unavailable || stopping.aborted) throw error;
      // The rows are kept, and do not hold up the timed events.
      this.logger.error(`Cannot replay the queued check-ins in MySQL: ${describeError(error)}`);
      [this.awaitsReplay, this.retryAt] = [false, performance.now() + RETRY_FAULTY_MS];
    }
    this.seen = undefined;
    return false;
  }

  private async write(rows: [[Segment, JournalEntry], ...[Segment, JournalEntry][]]): Promise<never[]> {
    this.database.failIfAway();
    const [[segment]] = rows;
    const entries = rows.map(([, entry]) => formatEntry(entry)).join('');
    const data = { segment: (segment.sharedAs ??= randomUUID()), entries };
    await this.database.use((sql) => sql.queuedCheckIn.createMany({ data }));
    return [];
  }

  /** False if no row was left up to that id. */
  private async replay(through: number, stopping: AbortSignal): Promise<boolean> {
    const rows = await this.database.use((sql) =>
      sql.queuedCheckIn.findMany({ where: { id: { lte: through } }, orderBy: { id: 'asc' }, take: ROWS_PER_REPLAY }),
    );
    if (rows.length === 0) return false;
    const lines = rows.flatMap(({ entries }) => entries.split('\n'));
    for (const part of chunks(lines, LINES_AT_ONCE)) if (!(await this.replayer.replay(part, stopping))) return true;
    const where = { OR: rows.map(({ id, segment }) => ({ id, segment })) };
    await this.database.use((sql) => sql.queuedCheckIn.deleteMany({ where }));
    return true;
  }
}
