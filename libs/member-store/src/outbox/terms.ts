import { randomInt } from 'node:crypto';
import { SharedRuns } from '@daymark/common';
import { Database, Installation, type Sql } from '@daymark/database';
import { RedisAway } from '@daymark/redis';
import { Injectable, Logger } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import { CursorRepository } from './cursor.repository';
import { OutboxRepository } from './outbox.repository';
import type { Position } from './position';

export const TERMS_METRIC = 'redis_terms_total';
export const ROLLBACKS_METRIC = 'mysql_rollbacks_total';

/** A Redis that must not be used. At the start this is fatal, and later it counts as away. */
export class UnfitRedis extends RedisAway {}

/** Replicas on two different servers would otherwise reset each other without a pause. */
const RESETS_PER_WINDOW = 4;
const RESET_WINDOW_MS = 5000;
const RESET_LOOP =
  'Redis keeps being reset. Check that all replicas have the same REDIS_URL, DATABASE_URL and DAYMARK_NAMESPACE.';

export const FOREIGN_KEYS =
  'The keys under DAYMARK_NAMESPACE in this Redis belong to another MySQL database. ' +
  'Check DATABASE_URL, or choose another DAYMARK_NAMESPACE. ' +
  'If this is a restored copy that replaces the original, run `daymark mark-live`.';

export function evictionAdvice(policy: string): string {
  return (
    `Redis has the eviction policy ${policy}, which would drop members' data. Put "maxmemory-policy noeviction" in ` +
    'its configuration or its hosted parameters, or run: redis-cli CONFIG SET maxmemory-policy noeviction'
  );
}

/**
 * Decides which store can be trusted with a partition. Within a term, neither has lost anything.
 * A term begins only under the lock on the partition's row in MySQL.
 */
@Injectable()
export class Terms {
  private readonly logger = new Logger('Terms');
  private readonly cursors = new Map<number, Position>();
  private readonly heads = new Map<number, Position>();
  private readonly verifications = new SharedRuns<number, void>();
  private readonly resets = new Map<number, number[]>();
  private readonly listeners: (() => void)[] = [];

  constructor(
    private readonly database: Database,
    private readonly installation: Installation,
    private readonly cursorRows: CursorRepository,
    private readonly outbox: OutboxRepository,
    @InjectMetric(TERMS_METRIC) private readonly termsBegun: Counter,
    @InjectMetric(ROLLBACKS_METRIC) private readonly rollbacks: Counter,
  ) {}

  onNewTerm(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** The latest that this thread knows of the partition's row in MySQL. */
  cursorOf(partition: number): Position {
    return this.cursors.get(partition) ?? { partition, term: 0, offset: 0 };
  }

  /** The highest head that this thread has seen in the current term. */
  seenHeadOf(partition: number): number {
    const [head, cursor] = [this.heads.get(partition), this.cursorOf(partition)];
    return Math.max(head?.term === cursor.term ? head.offset : 0, cursor.offset);
  }

  /** Whether a head that Redis reported can be believed. `seenBefore` is `seenHeadOf` from before asking. */
  trusts(head: Position, seenBefore: number): boolean {
    return head.term !== 0 && head.term === this.cursorOf(head.partition).term && head.offset >= seenBefore;
  }

  /** `lost` means that the term ended first, so that only a look at the member can tell. */
  fateOf({ partition, term, offset }: Position): 'stored' | 'pending' | 'lost' {
    const cursor = this.cursorOf(partition);
    if (cursor.term !== term) return 'lost';
    return cursor.offset >= offset ? 'stored' : 'pending';
  }

  noteHead(head: Position): void {
    keepLatest(this.heads, head);
  }

  noteCursor(cursor: Position): void {
    const isNewTerm = cursor.term > this.cursorOf(cursor.partition).term;
    keepLatest(this.cursors, cursor);
    if (isNewTerm) for (const listener of this.listeners) listener();
  }

  /** Holds off the end of some terms until the transaction is over. False if one has ended already. */
  async pin(sql: Sql, positions: readonly Position[]): Promise<boolean> {
    const cursors = await this.cursorRows.lock(
      sql,
      positions.map(({ partition }) => partition),
      'LOCK IN SHARE MODE',
    );
    return positions.every(({ partition, term }) =>
      cursors.some((cursor) => cursor.partition === partition && cursor.term === term),
    );
  }

  /** Checks Redis against MySQL, and begins a new term unless all is well. */
  verify(partition: number): Promise<void> {
    const oldest = this.resets.get(partition)?.at(-RESETS_PER_WINDOW) ?? -Infinity;
    if (performance.now() - oldest < RESET_WINDOW_MS) return Promise.reject(new RedisAway(RESET_LOOP));
    return this.verifications.run(partition, () => this.check(partition));
  }

  /** Ends the term, and runs `between` while no change that MySQL decides is in progress. */
  renew(partition: number, between: (term: number) => Promise<void>): Promise<void> {
    return this.check(partition, between);
  }

  private async check(partition: number, between?: (term: number) => Promise<void>): Promise<void> {
    const { cursor, verdict, wasFurther } = await this.database.transaction(async (sql) => {
      const [stored] = await this.cursorRows.lock(sql, [partition], 'FOR UPDATE');
      if (!stored) throw new Error(`MySQL has no row for partition ${partition}`);
      const known = this.cursorOf(partition);
      // Rising, so that late news of an old term can be told from a new one. Unique, also after MySQL is restored.
      const newTerm = Math.max(stored.term + 1, known.term + 1, Date.now() * 1000 + randomInt(1000));
      const seenHead = known.term === stored.term ? this.seenHeadOf(partition) : 0;
      const renew = between !== undefined || known.term > stored.term;
      // Term 0 is a rollback on purpose.
      const wasFurther = stored.term !== 0 && isBefore(stored, known);
      const claim = { seenHead, newTerm, ...(await this.installation.redisOwner(sql)), renew, wasFurther };
      const { verdict, offset, commits } = await this.outbox.verify(stored, claim);
      if (verdict === 'foreign') throw new UnfitRedis(FOREIGN_KEYS);
      if (verdict === 'same') return { cursor: stored, verdict, wasFurther };
      if (verdict !== 'continued' && verdict !== 'ahead' && verdict !== 'reset')
        throw new UnfitRedis(evictionAdvice(verdict));
      await between?.(newTerm);
      const isRecovering = verdict === 'ahead' || (verdict === 'continued' && stored.isRecovering);
      const cursor = { partition, term: newTerm, offset, commits, isRecovering };
      await this.cursorRows.move(sql, [cursor]);
      return { cursor, verdict: stored.term === 0 ? 'first' : verdict, wasFurther };
    });
    this.noteCursor(cursor);
    if (verdict === 'continued' || verdict === 'reset') this.termsBegun.inc({ verdict });
    if (verdict !== 'reset' && verdict !== 'ahead') return;
    this.resets.set(partition, [...(this.resets.get(partition) ?? []), performance.now()].slice(-RESETS_PER_WINDOW));
    if (verdict === 'reset')
      this.logger.warn(`Redis has lost data of partition ${partition}. Rebuilding it from MySQL.`);
    if (verdict === 'reset' && !wasFurther) return;
    this.rollbacks.inc();
    const remedy = verdict === 'ahead' ? 'Catching it up from Redis.' : 'Redis cannot make up for that.';
    this.logger.warn(`MySQL has gone back in time in partition ${partition}. ${remedy}`);
  }
}

export function isBefore(a: Position, b: Position): boolean {
  return a.term < b.term || (a.term === b.term && a.offset < b.offset);
}

function keepLatest(positions: Map<number, Position>, position: Position): void {
  const known = positions.get(position.partition);
  if (!known || isBefore(known, position)) positions.set(position.partition, position);
}
