import { isDeepStrictEqual } from 'node:util';
import { Database, type Sql } from '@daymark/database';
import type { Delivery } from '@daymark/outbox';
import { Programs, type Program } from '@daymark/program';
import {
  addDays,
  DAY_MS,
  holds,
  isCounted,
  marksOf,
  NEW_MEMBER,
  todayOf,
  type Day,
  type Entry,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { actOn, type Act } from '../act';
import { entryOf, type LedgerEntry } from '../change';
import { ChangeStore } from '../change-store';
import { NO_RECORD, type Stored } from '../codec/record';
import { MemberTransaction, type Conclusion } from '../member-transaction';
import { ADJUSTMENT_REASON } from '../month-restorer';
import { HistoryRepository } from '../mysql/history.repository';
import { LedgerRepository } from '../mysql/ledger.repository';
import { MemberRepository } from '../mysql/member.repository';
import { MonthRepository } from '../mysql/month.repository';
import { TombstoneRepository } from '../mysql/tombstone.repository';
import type { BusyMark } from '../redis/busy-mark.repository';
import { place } from '../redis/placement';
import { Spaces } from '../redis/spaces';
import { toRecord } from '../to-record';
import { countedDays, daysWithBitmaps, hasTraces, latestToday, marksIn, readRecord, type Traces } from './evidence';
import { reconcile, type Reconciled } from './reconcile';
import { SightingRepository } from './sighting.repository';
import { TraceRepository } from './trace.repository';

/** What would stop a member from being locked or marked, and so goes first. */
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
    private readonly spaces: Spaces,
    private readonly transaction: MemberTransaction,
    private readonly sightings: SightingRepository,
    private readonly traces: TraceRepository,
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
    private readonly ledger: LedgerRepository,
    private readonly histories: HistoryRepository,
    private readonly tombstones: TombstoneRepository,
    private readonly changes: ChangeStore,
  ) {}

  async mend(program: Program, userId: UserId, { valueInWrongSlot, unreadableRow }: Obstacles): Promise<void> {
    if (valueInWrongSlot) {
      await this.spaces.within(program.key, place(userId).partition, (space) =>
        this.sightings.reslot(space, userId, valueInWrongSlot),
      );
    }
    if (unreadableRow)
      await this.database.use((sql) => this.traces.removeRowHolding(sql, program, userId, unreadableRow));
    const announcement = await this.transaction.run(actOn(program, userId), (sql, _, mark) =>
      // A sandbox's clock may have moved while this waited for its turn.
      this.rewrite(sql, actOn(this.programs.all().find(({ key }) => key === program.key) ?? program, userId), mark),
    );
    await announcement?.committed();
  }

  private async rewrite(sql: Sql, act: Act, mark: BusyMark): Promise<Conclusion<Delivery | null>> {
    const { program, userId, now: at, by } = act;
    const traces = (await this.traces.find(sql, program, [userId], null))(userId);
    const mayBeErased = await this.erasureOf(sql, act, mark);
    const records = [traces.row?.stored, unlessErased(readRecord(mark.record), traces, mayBeErased)].flatMap(
      (stored) => stored ?? [],
    );
    const rows = marksIn(traces.months);
    if (records.length === 0 && (!hasTraces(traces) || mayBeErased(countedDays(rows)[0] ?? null))) {
      await this.histories.remove(sql, program, userId, { ...NEW_MEMBER, months: rows });
      return { result: null, before: null, after: NEW_MEMBER, record: NO_RECORD };
    }

    const entries = await this.ledger.all(sql, program, userId);
    const excuses = await this.histories.excuses(sql, program, userId);
    const bits = await this.bitsOf(program, mark);
    const reconciled = reconcile({ records, traces, entries, excuses, bits, latestToday: latestToday(program) }, act);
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
    await this.saveHistory(sql, act, traces, reconciled, version);
    // No facts: the events of whatever is restored here went out when it happened.
    const announcement = this.changes.announce([{ ...change, facts: [] }]);
    await announcement.store(sql);
    return { result: announcement, before: null, after, record: change.record };
  }

  private async saveHistory(
    sql: Sql,
    act: Act,
    traces: Traces,
    reconciled: Reconciled,
    version: number,
  ): Promise<void> {
    const { program, userId, now: at, by } = act;
    const { member, rewards, adjustment, lostExcuses } = reconciled;
    const rows = marksIn(traces.months);
    const months = member.months.filter(
      (marks) =>
        !isDeepStrictEqual(marks, marksOf(rows, marks.month)) ||
        traces.months.some((row) => row.marks.month === marks.month && !row.isSound),
    );
    await this.months.replace(sql, program, new Map([[userId, { months, rewards }]]));

    const restored = { day: member.lastDay ?? todayOf(member, at, act.rules), reason: ADJUSTMENT_REASON };
    const entries: Entry[] = lostExcuses.map((range) => ({ kind: 'excuse', points: 0, ...range, ...restored }));
    if (adjustment !== 0) entries.push({ kind: 'adjustment', points: adjustment, ...restored });
    await this.ledger.add(
      sql,
      entries.map((entry, index) => ({ program, userId, entry: entryOf({ at, by, version }, entry, index) })),
    );
  }

  /** A tombstone is dated in real time, so it can be set against a day only where the program runs on that. */
  private async erasureOf(sql: Sql, { program, userId }: Act, mark: BusyMark): Promise<MayBeErased> {
    const isBuried = await this.tombstones.find(sql, program, [userId]);
    const canDate = program.clock === null && !mark.replacesMark;
    return (day) => isBuried(userId, canDate && day !== null ? addDays(day, -1) * DAY_MS : 0);
  }

  private async bitsOf(program: Program, { space, member }: BusyMark): Promise<readonly Day[]> {
    const { sightings } = await this.spaces.within(program.key, space.partition, (current) =>
      this.sightings.inspect(current, [member.userId], daysWithBitmaps(program)),
    );
    return sightings.flatMap(({ setDays }) => setDays);
  }
}

/** A member who came back after an erasure has their new first day in MySQL. A record from before it has not. */
function unlessErased(inRedis: Stored | null, traces: Traces, mayBeErased: MayBeErased): Stored | null {
  if (inRedis === null) return null;
  const { firstDay } = inRedis.member;
  if (!mayBeErased(firstDay)) return inRedis;
  if (firstDay === null) return traces.row === null && traces.ledgerSum !== null ? inRedis : null;
  const isInMysql = traces.row?.stored?.member.firstDay === firstDay || isCounted(marksIn(traces.months), firstDay);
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
