import { readFile } from 'node:fs/promises';
import { describeError, ignore, Unavailable, within } from '@daymark/common';
import { Outbox } from '@daymark/member-store';
import { Task, Threads, type Work } from '@daymark/tasks';
import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';
import { Journal } from './journal';
import { BYTES_METRIC, DEPTH_METRIC, WRITABLE_METRIC } from './journal.metrics';
import { LINES_AT_ONCE, Replayer } from './replayer';
import type { Segment } from './segment';
import { SharedQueue } from './shared-queue';

const SHUTDOWN_WAIT_MS = 5000;
const RETRY_FAULTY_MS = 60_000;

/** Deletes the segments that MySQL holds, and replays those that it may not. */
@Injectable()
export class JournalKeeper implements OnApplicationShutdown {
  private readonly logger = new Logger('Journal');
  private readonly replayFile: Work<string, Promise<boolean>>;
  private readonly retryAt = new WeakMap<Segment, number>();
  /** How many of a file's lines MySQL holds, so that a replay goes on where it was cut short. */
  private readonly linesDone = new Map<string, number>();

  constructor(
    private readonly threads: Threads,
    private readonly journal: Journal,
    private readonly replayer: Replayer,
    private readonly shared: SharedQueue,
    private readonly outbox: Outbox,
    @InjectMetric(DEPTH_METRIC) private readonly depth: Gauge,
    @InjectMetric(BYTES_METRIC) private readonly bytes: Gauge,
    @InjectMetric(WRITABLE_METRIC) private readonly writable: Gauge,
  ) {
    this.replayFile = threads.onWorker('replay-journal', (path, stopping) => this.replayHere(path, stopping));
  }

  /** Leaves the journal empty if the stores allow, so that this replica's folder is no longer needed. */
  async onApplicationShutdown(): Promise<void> {
    if (!this.threads.runs('main')) return;
    const emptied = this.outbox.flushAll().then(() => this.tend(AbortSignal.timeout(SHUTDOWN_WAIT_MS), 'now'));
    await within(SHUTDOWN_WAIT_MS, emptied, () => new Unavailable()).catch(ignore);
    this.journal.rotate('now');
    if (this.journal.entries > 0) {
      this.logger.warn(
        `${this.journal.entries} check-ins stay in the journal. Start Daymark on this data folder again.`,
      );
    }
  }

  /** Apart from `tend`, since a replay can wait for a store for seconds. */
  @Task('check-journal', 'Measures the journal, and tries its disk again after a failure', 500, 'main')
  async checkHealth(): Promise<void> {
    await this.journal.probe().catch(ignore);
    this.depth.set(this.journal.entries);
    this.bytes.set(this.journal.bytes);
    this.writable.set(Number(this.journal.isWritable));
  }

  /** True if it replayed something, since more may follow. */
  @Task('tend-journal', 'Deletes journal files that MySQL holds, and has the others replayed', 100, 'main')
  async tend(stopping: AbortSignal, rotation: 'now' | 'when due' = 'when due'): Promise<boolean> {
    const isFaulty = (segment: Segment): boolean => performance.now() < (this.retryAt.get(segment) ?? 0);
    this.journal.rotate(this.journal.closed.length > 0 && this.journal.closed.every(isFaulty) ? 'now' : rotation);
    this.threads.awaitsReplay =
      this.shared.awaitsReplay ||
      this.journal.segments.some((segment) => !isFaulty(segment) && this.fateOf(segment) === 'replay');
    let hasReplayed = false;
    for (const segment of this.journal.closed.filter((closed) => !isFaulty(closed))) {
      const fate = this.fateOf(segment);
      if (fate === 'replay') hasReplayed = await this.replay(segment, stopping);
      else if (fate === 'stored') await this.journal.discard(segment);
    }
    return hasReplayed;
  }

  private fateOf({ needsReplay, positions }: Segment): 'stored' | 'pending' | 'replay' {
    const fates = [...positions.values()].map((position) => this.outbox.fateOf(position));
    if (needsReplay || fates.includes('lost')) return 'replay';
    return fates.includes('pending') ? 'pending' : 'stored';
  }

  private async replay(segment: Segment, stopping: AbortSignal): Promise<boolean> {
    try {
      if (!(await this.replayFile(segment.path, stopping))) return true;
      await this.shared.forget(segment);
      await this.journal.discard(segment);
      return true;
    } catch (error) {
      if (error instanceof Unavailable || stopping.aborted) throw error;
      // The file is kept, and does not hold up the ones after it.
      this.logger.error(`Cannot replay ${segment.path}: ${describeError(error)}`);
      this.retryAt.set(segment, performance.now() + RETRY_FAULTY_MS);
      return false;
    }
  }

  /** True if MySQL now holds all of the file. */
  private async replayHere(path: string, stopping: AbortSignal): Promise<boolean> {
    // Fails at once while a store is away, before the file is read.
    await this.outbox.flushAll();
    const lines = (await readFile(path, 'utf8')).split('\n');
    for (let done = this.linesDone.get(path) ?? 0; done < lines.length; done += LINES_AT_ONCE) {
      this.linesDone.set(path, done);
      if (!(await this.replayer.replay(lines.slice(done, done + LINES_AT_ONCE), stopping))) return false;
    }
    this.linesDone.delete(path);
    return true;
  }
}
