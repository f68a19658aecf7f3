import { readFile } from 'node:fs/promises';
import { BackgroundLoop, Chores, describeError, ignore, Unavailable, within } from '@daymark/common';
import { Outbox } from '@daymark/member-store';
import {
  Injectable,
  Logger,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';
import { Journal } from './journal';
import { BYTES_METRIC, DEPTH_METRIC, WRITABLE_METRIC } from './journal.metrics';
import { Replayer } from './replayer';
import type { Segment } from './segment';

const TEND_MS = 100;
const SHUTDOWN_WAIT_MS = 5000;
const RETRY_FAULTY_MS = 60_000;

/** Deletes the segments that MySQL holds, and replays those that it may not. */
@Injectable()
export class JournalKeeper implements OnApplicationBootstrap, BeforeApplicationShutdown, OnApplicationShutdown {
  private readonly logger = new Logger('Journal');
  private readonly loops = [
    new BackgroundLoop('Journal', TEND_MS, (stopping) => this.tend('when due', stopping)),
    // Apart, since a replay can wait for a store for seconds.
    new BackgroundLoop('JournalHealth', 5 * TEND_MS, () => this.checkHealth()),
  ];
  private readonly retryAt = new WeakMap<Segment, number>();

  constructor(
    private readonly chores: Chores,
    private readonly journal: Journal,
    private readonly replayer: Replayer,
    private readonly outbox: Outbox,
    @InjectMetric(DEPTH_METRIC) private readonly depth: Gauge,
    @InjectMetric(BYTES_METRIC) private readonly bytes: Gauge,
    @InjectMetric(WRITABLE_METRIC) private readonly writable: Gauge,
  ) {}

  onApplicationBootstrap(): void {
    for (const loop of this.loops) loop.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }

  /** Leaves the journal empty if the stores allow, so that this replica's folder is no longer needed. */
  async onApplicationShutdown(): Promise<void> {
    const emptied = this.outbox.flushAll().then(() => this.tend('now', AbortSignal.timeout(SHUTDOWN_WAIT_MS)));
    await within(SHUTDOWN_WAIT_MS, emptied, () => new Unavailable()).catch(ignore);
    this.journal.rotate('now');
    if (this.journal.entries > 0) {
      this.logger.warn(
        `${this.journal.entries} check-ins stay in the journal. Start Daymark on this data folder again.`,
      );
    }
  }

  private async checkHealth(): Promise<void> {
    await this.journal.probe().catch(ignore);
    this.depth.set(this.journal.entries);
    this.bytes.set(this.journal.bytes);
    this.writable.set(Number(this.journal.isWritable));
  }

  /** True if it replayed something, since more may follow. */
  private async tend(rotation: 'now' | 'when due', stopping: AbortSignal): Promise<boolean> {
    const isFaulty = (segment: Segment): boolean => performance.now() < (this.retryAt.get(segment) ?? 0);
    this.journal.rotate(this.journal.closed.length > 0 && this.journal.closed.every(isFaulty) ? 'now' : rotation);
    this.chores.awaitsReplay = this.journal.segments.some(
      (segment) => !isFaulty(segment) && this.fateOf(segment) === 'replay',
    );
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
      // Fails at once while a store is away, before the file is read.
      await this.outbox.flushAll();
      const positions = await this.replayer.replay((await readFile(segment.path, 'utf8')).split('\n'), stopping);
      const stored = await Promise.all(positions.map((position) => this.outbox.flush(position)));
      if (stored.every(Boolean)) await this.journal.discard(segment);
      return true;
    } catch (error) {
      if (error instanceof Unavailable || stopping.aborted) throw error;
      // The file is kept, and does not hold up the ones after it.
      this.logger.error(`Cannot replay ${segment.path}: ${describeError(error)}`);
      this.retryAt.set(segment, performance.now() + RETRY_FAULTY_MS);
      return false;
    }
  }
}
