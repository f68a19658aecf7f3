import { Clock } from '@daymark/common';
import { asBuffer, Database, Prisma, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import type { Batch } from './batch';

export interface NewBatch extends Batch {
  readonly programKey: number;
  readonly latestAt: number;
}

export interface Search {
  readonly batches: Batch[];
  /** The last number that was looked at. */
  readonly through: number;
  readonly isAtEnd: boolean;
}

const BATCHES_PER_SEARCH = 2000;
const FINDS_PER_SEARCH = 20;
/** Numbers keep up with this, so that a MySQL which has gone back in time gives out none again. */
const MICROSECONDS = Prisma.raw("TIMESTAMPDIFF(MICROSECOND, '2020-01-01', UTC_TIMESTAMP(6))");

@Injectable()
export class FeedRepository {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /**
   * Reserves numbers, and returns each program's new head. The counters stay locked until the commit, so a reader
   * never sees a number before all lower ones. They are locked in key order, which rules out a deadlock among them.
   */
  async reserve(sql: Sql, counts: readonly { programKey: number; count: number }[]): Promise<Map<number, number>> {
    const sorted = [...counts].sort((a, b) => a.programKey - b.programKey);
    await sql.$executeRaw`
      INSERT INTO event_feed (program_key, head)
      VALUES ${Prisma.join(sorted.map(({ programKey, count }) => Prisma.sql`(${programKey}, ${MICROSECONDS} + ${count})`))}
      ON DUPLICATE KEY UPDATE head = GREATEST(head + VALUES(head) - ${MICROSECONDS}, VALUES(head))`;
    const feeds = await sql.$queryRaw<{ program_key: bigint; head: bigint }[]>`
      SELECT program_key, head FROM event_feed WHERE program_key IN (${Prisma.join(sorted.map((one) => one.programKey))})`;
    return new Map(feeds.map(({ program_key, head }) => [Number(program_key), Number(head)]));
  }

  async add(sql: Sql, batches: readonly NewBatch[]): Promise<void> {
    if (batches.length === 0) return;
    const now = this.clock.now();
    const rows = batches.map(
      ({ programKey, firstNumber, lastNumber, latestAt, changes }) =>
        Prisma.sql`(${programKey}, ${firstNumber}, ${lastNumber}, ${latestAt}, ${now}, ${changes})`,
    );
    await sql.$executeRaw`
      INSERT INTO event_batch (program_key, first_number, last_number, latest_at, stored_at, packed_changes)
      VALUES ${Prisma.join(rows)}`;
  }

  async head(programKey: number): Promise<number> {
    const feed = await this.database.use((sql) => sql.eventFeed.findUnique({ where: { programKey } }));
    return Number(feed?.head ?? 0);
  }

  /** The batches that hold the next `count` events after a number, leaving out those wholly before `since`. */
  async after(programKey: number, number: number, count: number, since = 0): Promise<Batch[]> {
    const following = { programKey, lastNumber: { gt: number }, latestAt: { gte: since } };
    const ends = await this.database.use((sql) =>
      sql.eventBatch.findMany({
        where: following,
        select: { firstNumber: true, lastNumber: true },
        orderBy: { lastNumber: 'asc' },
        take: count,
      }),
    );
    const needed: bigint[] = [];
    let found = 0;
    for (const { firstNumber, lastNumber } of ends) {
      if (found >= count) break;
      needed.push(lastNumber);
      found += Number(lastNumber) - Math.max(number, Number(firstNumber) - 1);
    }
    return needed.length === 0 ? [] : this.endingAt(programKey, needed);
  }

  /** Has MySQL look through some of the batches after a number for those that contain these bytes. */
  async search(programKey: number, number: number, bytes: Buffer, since: number): Promise<Search> {
    const following = Prisma.sql`FROM event_batch WHERE program_key = ${programKey} AND last_number > ${number}`;
    const [stretch] = await this.database.use(
      (sql) => sql.$queryRaw<[{ count: bigint; last: bigint | null }]>`
        SELECT COUNT(*) AS count, MAX(last_number) AS last
        FROM (SELECT last_number ${following} ORDER BY last_number LIMIT ${Prisma.raw(String(BATCHES_PER_SEARCH))}) AS stretch`,
    );
    const last = Number(stretch.last ?? number);
    const finds = await this.database.use(
      (sql) => sql.$queryRaw<{ last_number: bigint }[]>`
        SELECT last_number ${following} AND last_number <= ${last} AND latest_at >= ${since}
          AND LOCATE(CAST(${bytes} AS BINARY), packed_changes) > 0
        ORDER BY last_number LIMIT ${Prisma.raw(String(FINDS_PER_SEARCH))}`,
    );
    const ends = finds.map((find) => find.last_number);
    const through = Number(ends[FINDS_PER_SEARCH - 1] ?? last);
    const batches = ends.length === 0 ? [] : await this.endingAt(programKey, ends);
    return { batches, through, isAtEnd: through === last && stretch.count < BATCHES_PER_SEARCH };
  }

  /** The batches that hold these numbers, and the next one where a number's own is purged. */
  async holding(programKey: number, numbers: readonly number[]): Promise<Batch[]> {
    if (numbers.length === 0) return [];
    const lookups = numbers.map(
      (number) => Prisma.sql`(
        SELECT last_number FROM event_batch WHERE program_key = ${programKey} AND last_number >= ${number}
        ORDER BY last_number LIMIT 1)`,
    );
    const ends = await this.database.use(
      (sql) => sql.$queryRaw<{ last_number: bigint }[]>`${Prisma.join(lookups, ' UNION ')}`,
    );
    return this.endingAt(
      programKey,
      ends.map((end) => end.last_number),
    );
  }

  /** False if the batch is no longer as it was read. */
  async rewrite(programKey: number, { lastNumber, changes: old }: Batch, changes: Buffer): Promise<boolean> {
    const count = await this.database.use(
      (sql) => sql.$executeRaw`
        UPDATE event_batch SET packed_changes = ${changes}
        WHERE program_key = ${programKey} AND last_number = ${lastNumber} AND packed_changes = ${old}`,
    );
    return count > 0;
  }

  /** How many events follow a number, and since when. The count stops at a few million. */
  async measureAfter(programKey: number, number: number): Promise<{ count: number; firstStoredAt: number | null }> {
    const [row] = await this.database.use(
      (sql) => sql.$queryRaw<{ events: bigint | null; since: bigint | null }[]>`
        SELECT CAST(SUM(last_number - GREATEST(first_number - 1, CAST(${BigInt(number)} AS SIGNED))) AS SIGNED) AS events,
          MIN(stored_at) AS since
        FROM (
          SELECT first_number, last_number, stored_at FROM event_batch
          WHERE program_key = ${programKey} AND last_number > ${BigInt(number)} ORDER BY last_number LIMIT 20000) AS rest`,
    );
    return { count: Number(row?.events ?? 0), firstStoredAt: row?.since ? Number(row.since) : null };
  }

  /** The last number of the oldest batches, `limit` at most, that are older than both instants. */
  async expiredThrough(
    programKey: number,
    happenedBefore: number,
    storedBefore: number,
    limit: number,
  ): Promise<number | null> {
    const oldest = await this.database.use((sql) =>
      sql.eventBatch.findMany({
        where: { programKey },
        select: { lastNumber: true, latestAt: true, storedAt: true },
        orderBy: { lastNumber: 'asc' },
        take: limit,
      }),
    );
    const kept = oldest.findIndex(({ latestAt, storedAt }) => latestAt >= happenedBefore || storedAt >= storedBefore);
    const last = (kept < 0 ? oldest : oldest.slice(0, kept)).at(-1);
    return last ? Number(last.lastNumber) : null;
  }

  async removeThrough(programKey: number, number: number): Promise<void> {
    await this.database.use((sql) => sql.eventBatch.deleteMany({ where: { programKey, lastNumber: { lte: number } } }));
  }

  private async endingAt(programKey: number, lastNumbers: bigint[]): Promise<Batch[]> {
    const rows = await this.database.use((sql) =>
      sql.eventBatch.findMany({
        where: { programKey, lastNumber: { in: lastNumbers } },
        orderBy: { lastNumber: 'asc' },
      }),
    );
    return rows.map((row) => ({
      firstNumber: Number(row.firstNumber),
      lastNumber: Number(row.lastNumber),
      changes: asBuffer(row.changes),
    }));
  }
}
