import { ConfigError, describeError, freshRuns, ignore, Unavailable, within } from '@daymark/common';
import { Database, LastKnown, type Sql } from '@daymark/database';
import { PARTITIONS, RedisAway, RedisStore } from '@daymark/redis';
import { Task, Threads } from '@daymark/tasks';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { CursorRepository } from './cursor.repository';
import { OutboxRepository, type Taken } from './outbox.repository';
import type { Position } from './position';
import { Terms, UnfitRedis } from './terms';

const FLUSH_TIMEOUT_MS = 10_000;
const SHUTDOWN_FLUSH_MS = 3000;

export interface Delivery {
  /** Runs in the transaction that moves the cursors. */
  readonly store: (sql: Sql) => Promise<void>;
  readonly committed: () => Promise<void>;
}

/** Reads the changes of some partitions, outside any transaction, and says how to store them. */
export type OutboxHandler = (changes: readonly Buffer[]) => Promise<Delivery>;

/** Carries changes from Redis to MySQL. Every process runs it, and the cursors let each change through once. */
@Injectable()
export class Outbox implements OnModuleInit, OnApplicationShutdown {
  private readonly drain = freshRuns(() => this.drainOnce());
  private handler: OutboxHandler | undefined;

  constructor(
    private readonly threads: Threads,
    private readonly redis: RedisStore,
    private readonly database: Database,
    private readonly cursors: CursorRepository,
    private readonly repository: OutboxRepository,
    private readonly terms: Terms,
    private readonly lastKnown: LastKnown,
  ) {}

  handleWith(handler: OutboxHandler): void {
    this.handler = handler;
  }

  async onModuleInit(): Promise<void> {
    if (this.lastKnown.isInUse) return;
    await this.cursors.createMissing();
    try {
      for (const partition of PARTITIONS) await this.terms.verify(partition);
    } catch (error) {
      if (error instanceof UnfitRedis) throw new ConfigError(describeError(error.cause));
      if (!(error instanceof RedisAway)) throw error;
    }
  }

  @Task('outbox', "Carries members' changes from Redis to MySQL. Beside a worker, only follows that", 200, 'both')
  poll(): Promise<unknown> {
    return this.threads.runs('worker') ? this.drain() : this.watch();
  }

  /** What is left stays safe in Redis, so this waits only briefly. */
  async onApplicationShutdown(): Promise<void> {
    await within(SHUTDOWN_FLUSH_MS, this.flushAll(), () => new Unavailable()).catch(ignore);
  }

  /** `lost` means that the term ended first, so that only a look at the member can tell. */
  fateOf(position: Position): 'stored' | 'pending' | 'lost' {
    return this.terms.fateOf(position);
  }

  /** Waits until MySQL holds the outbox up to a position. False if the position's term has ended. */
  async flush(position: Position): Promise<boolean> {
    for (const deadline = performance.now() + FLUSH_TIMEOUT_MS; this.terms.fateOf(position) === 'pending';) {
      if (performance.now() > deadline) throw new Unavailable('MySQL is still catching up with earlier check-ins.');
      await this.drain().catch((error: unknown) => {
        // On a Cluster, the failure may be another partition's.
        if (this.terms.fateOf(position) === 'pending') throw error;
      });
    }
    return this.terms.fateOf(position) === 'stored';
  }

  /** Waits until MySQL holds all that came before a fence. */
  flushBefore(fence: Position): Promise<boolean> {
    return this.flush({ ...fence, offset: fence.offset - 1 });
  }

  /**
   * Moves the cursors past fences, which have nothing to store, and so spares them a transaction of their own. It also
   * holds off the end of their terms until the transaction is over. False if one has ended already.
   */
  async storeFences(sql: Sql, fences: readonly Position[]): Promise<boolean> {
    const partitions = fences.map(({ partition }) => partition);
    const cursors = await this.cursors.lock(sql, partitions, 'FOR UPDATE');
    const gaps = fences.map(({ partition, term, offset }) => {
      return (
        offset - (cursors.find((cursor) => cursor.partition === partition && cursor.term === term)?.offset ?? -Infinity)
      );
    });
    if (gaps.some((gap) => gap > 1)) return false;
    const next = fences.filter((_, index) => gaps[index] === 1);
    if (next.length > 0) await this.cursors.move(sql, next);
    return true;
  }

  /** Call it once `storeFences` is committed. */
  noteStored(fences: readonly Position[]): void {
    for (const fence of fences) this.terms.noteCursor(fence);
  }

  /** Waits until MySQL holds all that a partition has now. */
  async flushPartition(partition: number): Promise<void> {
    while (!(await this.flush(await this.repository.head(partition)))) await this.terms.verify(partition);
  }

  async flushAll(): Promise<void> {
    await Promise.all(PARTITIONS.map((partition) => this.flushPartition(partition)));
  }

  /** Follows both ends of the outbox, so that the lag on this thread covers the other replicas' changes too. */
  private async watch(): Promise<void> {
    const note = async ({ partition, term }: Position): Promise<void> => {
      const head = await this.repository.head(partition);
      if (head.term === term) this.terms.noteHead(head);
    };
    // The thread that drains reports a Redis that is away.
    await Promise.allSettled((await this.readCursors()).map(note));
  }

  private async readCursors(): Promise<Position[]> {
    const cursors = await this.cursors.all();
    for (const cursor of cursors) this.terms.noteCursor(cursor);
    return cursors;
  }

  /** True if more is waiting than one round takes. */
  private async drainOnce(): Promise<boolean> {
    const cursors = await this.readCursors();
    const results = await Promise.allSettled(this.redis.perCall(cursors).map((part) => this.take(part)));
    const taken = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
    const news = taken.filter(({ from, to }) => to.offset > from.offset);
    if (news.length > 0) await this.store(news);

    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
    return news.some(({ to, head }) => to.offset < head);
  }

  private async take(cursors: readonly Position[]): Promise<Taken[]> {
    const replies = await this.repository.take(cursors);
    const taken = replies.filter((reply) => reply !== null);
    for (const { to, head } of taken) this.terms.noteHead({ ...to, offset: head });
    await Promise.all(
      cursors.filter((_, index) => !replies[index]).map(({ partition }) => this.terms.verify(partition)),
    );
    return taken;
  }

  private async store(news: Taken[]): Promise<void> {
    if (!this.handler) throw new Error('The outbox has no handler');
    const delivery = await this.handler(news.map(({ changes }) => changes));
    const isStored = await this.database.transaction(async (sql) => {
      const locked = await this.cursors.lock(
        sql,
        news.map(({ from }) => from.partition),
        'FOR UPDATE',
      );
      const isNext = ({ from }: Taken): boolean =>
        locked.some(
          ({ partition, term, offset }) => partition === from.partition && term === from.term && offset === from.offset,
        );
      // Otherwise another thread or replica was first, or a term has ended.
      if (!news.every(isNext)) return false;
      await delivery.store(sql);
      await this.cursors.move(
        sql,
        news.map(({ to }) => to),
      );
      return true;
    });
    if (!isStored) return;
    for (const { to } of news) this.terms.noteCursor(to);
    await delivery.committed();
  }
}
