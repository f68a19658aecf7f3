import { isDeepStrictEqual } from 'node:util';
import { Database, type Sql } from '@daymark/database';
import { contextFor, Programs, type MemberContext, type Program } from '@daymark/program';
import {
  addDays,
  bitmapOf,
  DAY_MS,
  holds,
  isCounted,
  NEW_MEMBER,
  todayOf,
  type Day,
  type Entry,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { entryOf, type LedgerEntry } from '../change';
import { NO_RECORD, type Stored } from '../codec/record';
import { toRecord } from '../codec/to-record';
import { HistoryRepository } from '../mysql/history.repository';
import { LedgerRepository } from '../mysql/ledger.repository';
import { MemberRepository } from '../mysql/member.repository';
import { MonthRepository } from '../mysql/month.repository';
import { TombstoneRepository } from '../mysql/tombstone.repository';
import type { Delivery } from '../outbox/outbox';
import type { Fence } from '../redis/fence.repository';
import { place } from '../redis/placement';
import { Shards } from '../redis/shards';
import { MemberLocks } from '../slow/member-locks';
import { MemberTransaction, type Conclusion, type GroupWork } from '../slow/member-transaction';
import { ADJUSTMENT_REASON } from '../slow/month-restorer';
import { Subscribers } from '../subscribers';
import { MysqlSnapshotRepository } from './mysql-snapshot.repository';
import { reconcile, type Reconciled } from './reconcile';
import { RedisSnapshotRepository } from './redis-snapshot.repository';
import {
  bitmapsIn,
  countedDays,
  daysWithBitmaps,
  hasRows,
  latestToday,
  readRecord,
  type MysqlSnapshot,
} from './snapshots';

/** What would stop a member from being locked or fenced, and so goes first. */
export interface Obstacles {
  /** The value in Redis, if its slot is not the member's own. */
  readonly valueInWrongSlot?: Buffer;
  /** The record in the member's row, if it cannot be read. */
  readonly unreadableRow?: Buffer;
}

/** Whether what begins with this day may be from before the member's erasure. */
type MayBeErased = (firstDay: Day | null) => boolean;

/** Writes a member anew in both stores, from all that either knows. It does no harm to one who is sound. */
@Injectable()
export class MemberMender {
  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly shards: Shards,
    private readonly locks: MemberLocks,
    private readonly transaction: MemberTransaction,
    private readonly redisSnapshots: RedisSnapshotRepository,
    private readonly mysqlSnapshots: MysqlSnapshotRepository,
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
    private readonly ledger: LedgerRepository,
    private readonly histories: HistoryRepository,
    private readonly tombstones: TombstoneRepository,
    private readonly subscribers: Subscribers,
  ) {}

  async mend(program: Program, userId: UserId, { valueInWrongSlot, unreadableRow }: Obstacles): Promise<void> {
    if (valueInWrongSlot) {
      await this.shards.within(program.key, place(userId).partition, (shard) =>
        this.redisSnapshots.reslot(shard, userId, valueInWrongSlot),
      );
    }
    if (unreadableRow)
      await this.database.use((sql) => this.mysqlSnapshots.removeRowHolding(sql, program, userId, unreadableRow));
    const rewrite: GroupWork<Delivery | null> = (sql, held) => {
      // A sandbox's clock may have moved while this waited for its turn.
      const current = this.programs.all().find(({ key }) => key === program.key) ?? program;
      return Promise.all(held.map(({ fence }) => this.rewrite(sql, contextFor(current, userId), fence)));
    };
    const [announcement] = await this.locks.hold(program, [userId], () =>
      this.transaction.run(program, [userId], rewrite),
    );
    await announcement?.committed();
  }

  private async rewrite(sql: Sql, context: MemberContext, fence: Fence): Promise<Conclusion<Delivery | null>> {
    const { program, userId, now: at, by } = context;
    const inMysql = (await this.mysqlSnapshots.find(sql, program, [userId], null))(userId);
    const mayBeErased = await this.erasureOf(sql, context, fence);
    const records = [inMysql.row?.stored, unlessErased(readRecord(fence.record), inMysql, mayBeErased)].flatMap(
      (stored) => stored ?? [],
    );
    const rows = bitmapsIn(inMysql.months);
    if (records.length === 0 && (!hasRows(inMysql) || mayBeErased(countedDays(rows)[0] ?? null))) {
      await this.histories.remove(sql, program, userId, { ...NEW_MEMBER, months: rows });
      return { result: null, before: null, after: NEW_MEMBER, record: NO_RECORD };
    }

    const entries = await this.ledger.all(sql, program, userId);
    const excuses = await this.histories.excuses(sql, program, userId);
    const bits = await this.bitsOf(program, fence);
    const reconciled = reconcile(
      { records, inMysql, entries, excuses, bits, latestToday: latestToday(program) },
      context,
    );
    const { trusted, member: after } = reconciled;
    const version = nextVersion(records, entries);
    // The boards counted the trusted record, as far as anyone can tell. A recount of the boards settles the rest.
    const archived = rows.filter(({ month }) => !holds(trusted, month));
    const before = {
      ...trusted,
      months: [...archived, ...trusted.months.filter(({ month }) => holds(trusted, month))],
    };
    const change = { program, userId, at, by, before, after, version, record: toRecord(program, after, version) };

    // A row is never saved over a higher version, which a damaged one may claim.
    await this.members.remove(sql, program, userId);
    await sql.$executeRaw(this.members.saving([change]));
    await this.saveHistory(sql, context, inMysql, reconciled, version);
    // No facts: the events of whatever is restored here went out when it happened.
    const announcement = this.subscribers.announce([{ ...change, facts: [] }]);
    await announcement.store(sql);
    return { result: announcement, before: null, after, record: change.record };
  }

  private async saveHistory(
    sql: Sql,
    context: MemberContext,
    inMysql: MysqlSnapshot,
    reconciled: Reconciled,
    version: number,
  ): Promise<void> {
    const { program, userId, now: at, by } = context;
    const { member, rewards, adjustment, lostExcuses } = reconciled;
    const rows = bitmapsIn(inMysql.months);
    const months = member.months.filter(
      (bitmap) =>
        !isDeepStrictEqual(bitmap, bitmapOf(rows, bitmap.month)) ||
        inMysql.months.some((row) => row.bitmap.month === bitmap.month && !row.isSound),
    );
    await this.months.replace(sql, program, new Map([[userId, { months, rewards }]]));

    const restored = { day: member.lastDay ?? todayOf(member, at, context.rules), reason: ADJUSTMENT_REASON };
    const entries: Entry[] = lostExcuses.map((range) => ({ kind: 'excuse', points: 0, ...range, ...restored }));
    if (adjustment !== 0) entries.push({ kind: 'adjustment', points: adjustment, ...restored });
    await this.ledger.add(
      sql,
      entries.map((entry, index) => ({ program, userId, entry: entryOf({ at, by, version }, entry, index) })),
    );
  }

  /** A tombstone is dated in real time, so it can be set against a day only where the program runs on that. */
  private async erasureOf(sql: Sql, { program, userId }: MemberContext, fence: Fence): Promise<MayBeErased> {
    const { isBuried } = (await this.tombstones.find(sql, program, [userId]))(userId);
    const canDate = program.clock === null && !fence.replacesFence;
    return (day) => isBuried(canDate && day !== null ? addDays(day, -1) * DAY_MS : 0);
  }

  private async bitsOf(program: Program, { shard, member }: Fence): Promise<readonly Day[]> {
    const { snapshots } = await this.shards.within(program.key, shard.partition, (current) =>
      this.redisSnapshots.inspect(current, [member.userId], daysWithBitmaps(program)),
    );
    return snapshots.flatMap(({ setDays }) => setDays);
  }
}

/** A member who came back after an erasure has their new first day in MySQL. A record from before it has not. */
function unlessErased(inRedis: Stored | null, inMysql: MysqlSnapshot, mayBeErased: MayBeErased): Stored | null {
  if (inRedis === null) return null;
  const { firstDay } = inRedis.member;
  if (!mayBeErased(firstDay)) return inRedis;
  if (firstDay === null) return inMysql.row === null && inMysql.ledgerSum !== null ? inRedis : null;
  const isInMysql = inMysql.row?.stored?.member.firstDay === firstDay || isCounted(bitmapsIn(inMysql.months), firstDay);
  return isInMysql ? inRedis : null;
}

/** Past every version that has written an entry too, since an entry's key can hold its version. */
function nextVersion(records: readonly Stored[], entries: readonly LedgerEntry[]): number {
  const inKeys = entries.reduce(
    (highest, { key }) => Math.max(highest, Number(/^\w+:\d+:(\d+):\d+$/.exec(key)?.[1] ?? 0)),
    0,
  );
  return Math.max(inKeys, ...records.map(({ version }) => version)) + 1;
}
