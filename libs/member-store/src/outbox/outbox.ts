import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigError, describeError, freshRuns, ignore, Unavailable, within } from '@daymark/common';
import { Database, LastKnown, type Sql } from '@daymark/database';
import { PARTITIONS, RedisAway, RedisStore } from '@daymark/redis';
import { Task, Threads } from '@daymark/tasks';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { CursorRepository } from './cursor.repository';
import { OutboxRepository, type Taken } from './outbox.repository';
import type { Cursor, Position } from './position';
import { isBefore, Terms, UnfitRedis } from './terms';

const FLUSH_TIMEOUT_MS = 10_000;
const SHUTDOWN_FLUSH_MS = 3000;
/** Each program costs a round several rows, however few changes it has. So rounds with many programs come less often. */
const REST_PER_PROGRAM_MS = 0.75;
const MAX_REST_MS = 600;
/** With this many changes in each partition, a round takes several milliseconds. */
const LONG_ROUND = 16;

export interface Delivery {
  /** Runs in the transaction that moves the cursors. */
  readonly store: (sql: Sql) => Promise<void>;
  readonly committed: () => Promise<void>;
}

/** Reads the changes of some partitions, outside any transaction, and says how to store them. */
export type OutboxHandler = (taken: readonly Taken[]) => Promise<Delivery & { readonly programs: number }>;

/** Carries changes from Redis to MySQL. Every process runs it, and the cursors let each change through once. */
@Injectable()
export class Outbox implements OnModuleInit, OnApplicationShutdown {
  private readonly drain = freshRuns(() => this.drainOnce());
  private readonly drainOnWorker: () => Promise<unknown>;
  private programsStored = 0;
  private handler: OutboxHandler | undefined;

  constructor(
    private readonly threads: Threads,
    private readonly redis: RedisStore,
    private readonly database: Database,
    private readonly cursors: CursorRepository,
    private readonly repository: OutboxRepository,
    private readonly terms: Terms,
    private readonly lastKnown: LastKnown,
  ) {
    const drainThere = threads.onWorker('drain-outbox', this.drain);
    this.drainOnWorker = freshRuns(() => drainThere(null, new AbortController().signal).then(() => this.readCursors()));
  }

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
  async poll(signal: AbortSignal): Promise<unknown> {
    if (!this.threads.runs('worker')) return this.watch();
    this.programsStored = 0;
    if (await this.drain()) return true;
    const restMs = Math.min(this.programsStored * REST_PER_PROGRAM_MS, MAX_REST_MS);
    if (restMs >= 1) await sleep(restMs, undefined, { signal });
    return false;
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
      await this.drainToward(position).catch((error: unknown) => {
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
   * counts the commit, and holds off the end of their terms. Returns the cursors, or null if a term has ended already
   * or MySQL has lost something.
   */
  async storeFences(sql: Sql, fences: readonly Position[]): Promise<Cursor[] | null> {
    const partitions = fences.map(({ partition }) => partition);
    const cursors = await this.cursors.lock(sql, partitions, 'FOR UPDATE');
    const moved = fences.flatMap(({ partition, term, offset }) => {
      const cursor = cursors.find((one) => one.partition === partition);
      if (cursor?.term !== term || cursor.offset < offset - 1) return [];
      return { ...cursor, offset: Math.max(cursor.offset, offset), commits: cursor.commits + 1 };
    });
    // Asked only now: a commit since the fences may be lost, and this one would take its number and so hide that.
    if (moved.length < fences.length || (await this.repository.knowsMoreCommitsThan(cursors))) return null;
    await this.cursors.move(sql, moved);
    return moved;
  }

  /** Call it once `storeFences` is committed. */
  noteStored(fences: readonly Position[]): void {
    for (const fence of fences) this.terms.noteCursor(fence);
  }

  /** Has the stores compared in these partitions. */
  async verifyEach(positions: readonly Position[]): Promise<void> {
    await Promise.all(positions.map(({ partition }) => this.terms.verify(partition)));
  }

  /** Waits until MySQL holds all that a partition has now. */
  async flushPartition(partition: number): Promise<void> {
    const head = async (): Promise<Position> => (await this.repository.heads([partition]))[0] as Position;
    while (!(await this.flush(await head()))) await this.terms.verify(partition);
  }

  async flushAll(): Promise<void> {
    // The cursors that this thread knows would hide that MySQL has gone back in time.
    await this.drain();
    await Promise.all(PARTITIONS.map((partition) => this.flushPartition(partition)));
  }

  /** A long round beside the worker's would hold up requests, and one of the two would be thrown away. */
  private drainToward({ partition, offset }: Position): Promise<unknown> {
    if (this.threads.runs('worker') || offset - this.terms.cursorOf(partition).offset < LONG_ROUND) return this.drain();
    // An error loses its class between threads, and callers go by that.
    return this.drainOnWorker().catch(this.drain);
  }

  /** Follows both ends of the outbox, so that the lag on this thread covers the other replicas' changes too. */
  private async watch(): Promise<void> {
    const note = async (cursors: readonly Cursor[]): Promise<void> => {
      const heads = await this.repository.heads(cursors.map(({ partition }) => partition));
      for (const [index, head] of heads.entries()) if (head.term === cursors[index]?.term) this.terms.noteHead(head);
    };
    // The thread that drains reports a Redis that is away.
    await Promise.allSettled(this.redis.perCall(await this.readCursors()).map(note));
  }

  private async readCursors(): Promise<Cursor[]> {
    const known = PARTITIONS.map((partition) => this.terms.cursorOf(partition));
    const cursors = await this.cursors.all();
    for (const cursor of cursors) this.terms.noteCursor(cursor);
    const wentBack = cursors.filter((cursor) => isBefore(cursor, known[cursor.partition] ?? cursor));
    if (wentBack.length === 0) return cursors;
    await this.verifyEach(wentBack);
    return this.cursors.all();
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

  private async take(cursors: readonly Cursor[]): Promise<Taken[]> {
    const replies = await this.repository.take(cursors);
    const taken = replies.filter((reply) => reply !== null);
    for (const { to, head } of taken) this.terms.noteHead({ ...to, offset: head });
    await this.verifyEach(cursors.filter((_, index) => !replies[index]));
    if (taken.every(({ from, commits }) => commits <= from.commits)) return taken;

    // Usually the slow path has committed since the cursors were read.
    const later = await this.cursors.all();
    const lost = taken.filter(({ from, commits }) =>
      later.some((cursor) => cursor.partition === from.partition && cursor.commits < commits),
    );
    await this.verifyEach(lost.map(({ from }) => from));
    return taken.filter((one) => !lost.includes(one));
  }

  private async store(news: Taken[]): Promise<void> {
    if (!this.handler) throw new Error('The outbox has no handler');
    const delivery = await this.handler(news);
    const isStored = await this.database.transaction(async (sql) => {
      const locked = await this.cursors.lock(
        sql,
        news.map(({ from }) => from.partition),
        'FOR UPDATE',
      );
      const moved = news.flatMap(({ from, to, commits }) => {
        const cursor = locked.find(({ partition }) => partition === from.partition);
        const isNext = cursor?.term === from.term && cursor.offset === from.offset && cursor.commits >= commits;
        return isNext ? { ...cursor, offset: to.offset } : [];
      });
      // Otherwise another thread or replica was first, a term has ended, or MySQL has gone back in time.
      if (moved.length < news.length) return false;

      await delivery.store(sql);
      await this.cursors.move(sql, moved);
      return true;
    });
    if (!isStored) return;
    this.programsStored = delivery.programs;
    for (const { to } of news) this.terms.noteCursor(to);
    await delivery.committed();
  }
}
