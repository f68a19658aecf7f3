import { Unavailable } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import { contextFor, type Program } from '@daymark/program';
import {
  addDays,
  adopt,
  earlier,
  expirePoints,
  holds,
  mergeMonths,
  needsRecount,
  settle,
  settleAt,
  todayOf,
  unchanged,
  type Day,
  type Member,
  type Month,
  type MonthBitmap,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { NOT_STORED, type Stored } from './codec/record';
import { FastPath } from './fast/fast-path';
import { MemberScanner } from './member-scanner';
import { HistoryRepository, monthsOf } from './mysql/history.repository';
import { MonthRepository } from './mysql/month.repository';
import { Outbox } from './outbox/outbox';
import type { Position } from './outbox/position';
import { OutageWatch } from './redis/outage-watch';
import { SlowPath } from './slow/slow-path';
import type { MemberState } from './step';

/** A member as of now, with the ended days settled. */
export interface Reading extends Stored {
  readonly today: Day;
  /** The first day that is not settled. It lies before today only in a stale reading. */
  readonly openFrom: Day;
  /** Set if Redis could not answer, so that the latest check-ins may be missing. */
  readonly stale?: true;
  /** Where Redis answered: how far MySQL must be to know as much. */
  readonly position?: Position;
}

export interface UsersReading extends Reading {
  readonly userId: UserId;
}

export interface ReadOptions {
  /** Stands in for the program's zone while the member has none of their own. */
  readonly assumedZone?: string;
  /** Months to fetch from MySQL if the record no longer holds them, with the excuses that their days' states need. */
  readonly months?: readonly Month[] | 'all';
}

@Injectable()
export class MemberReader {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly fastPath: FastPath,
    private readonly slowPath: SlowPath,
    private readonly outage: OutageWatch,
    private readonly scanner: MemberScanner,
    private readonly months: MonthRepository,
    private readonly histories: HistoryRepository,
  ) {}

  read(program: Program, userId: UserId, { assumedZone, months }: ReadOptions = {}): Promise<Reading> {
    const reading = this.readRecord(program, userId, assumedZone);
    return months ? reading.then((found) => this.addMonths(program, userId, found, months)) : reading;
  }

  async readMany(program: Program, userIds: readonly UserId[]): Promise<UsersReading[]> {
    const fresh = await Promise.all(userIds.map((userId) => this.readFresh(program, userId, undefined)));
    const unanswered = userIds.filter((_, index) => fresh[index] === null);
    const rows = unanswered.length === 0 ? [] : await this.lookUpStale(program, unanswered);
    const stored = new Map(rows.map((row) => [row.userId, row]));
    return userIds.map((userId, index) => ({
      ...(fresh[index] ?? this.settleStale(program, stored.get(userId) ?? NOT_STORED, undefined)),
      userId,
    }));
  }

  async readMonths(
    program: Program,
    userIds: readonly UserId[],
    months: readonly Month[],
    within?: Sql,
  ): Promise<Map<UserId, readonly MonthBitmap[]>> {
    if (userIds.length === 0) return new Map();
    if (within) return this.months.findBitmaps(within, program, userIds, months);
    this.database.failIfAway();
    return this.database.use((sql) => this.months.findBitmaps(sql, program, userIds, months));
  }

  /** Also waits until MySQL holds all that the reading rests on. */
  async readOnceInMysql(program: Program, userId: UserId): Promise<Reading> {
    const reading = await this.read(program, userId);
    const { position } = reading;
    if (position && !(await this.outbox.flush(position))) await this.outbox.flushPartition(position.partition);
    return reading;
  }

  private async readRecord(program: Program, userId: UserId, assumedZone: string | undefined): Promise<Reading> {
    const reading = await this.readFresh(program, userId, assumedZone);
    if (reading) return reading;
    const [stored = NOT_STORED] = await this.lookUpStale(program, [userId]);
    return this.settleStale(program, stored, assumedZone);
  }

  /** Null if Redis cannot answer. */
  private async readFresh(program: Program, userId: UserId, assumedZone: string | undefined): Promise<Reading | null> {
    const context = contextFor(program, userId);
    try {
      const { outcome, version, position } = await this.fastPath.run(context, unchanged);
      if (needsRecount(outcome.member, context.rules)) {
        await this.slowPath.run({ context, rule: (state) => adopt(state.member, context.rules) });
        return await this.readFresh(program, userId, assumedZone);
      }
      const member = assume(assumedZone, outcome.member, program);
      const today = todayOf(member, context.now, context.rules);
      return { member: settleAt(member, context.now, context.rules).member, version, today, openFrom: today, position };
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      return null;
    }
  }

  private async addMonths(
    program: Program,
    userId: UserId,
    reading: Reading,
    wanted: readonly Month[] | 'all',
  ): Promise<Reading> {
    let { member } = reading;
    if (wanted === 'all') {
      const whole = await this.addMonths(program, userId, reading, monthsOf(member));
      return { ...whole, member: { ...whole.member, heldFrom: null } };
    }
    const archived = wanted.filter((month) => !holds(member, month));
    if (archived.length === 0) return reading;

    this.database.failIfAway();
    await this.database.use(async (sql) => {
      const { months } = await this.months.findOne(sql, program, userId, archived);
      member = { ...member, months: mergeMonths(member.months, months) };
      member = { ...member, excuses: [...member.excuses, ...(await this.histories.excuses(sql, program, userId))] };
    });
    return { ...reading, member };
  }

  private lookUpStale(program: Program, userIds: readonly UserId[]): Promise<MemberState[]> {
    this.database.failIfAway();
    return this.scanner.lookUp(program, userIds, { history: 'to settle' });
  }

  /** A check-in may be queued for any day that ended during the outage, so none of those is settled. */
  private settleStale(program: Program, stored: Stored, assumedZone: string | undefined): Reading {
    const { rules } = program;
    const found = assume(assumedZone, stored.member, program);
    const today = todayOf(found, program.now(), rules);

    const since = this.outage.lastAnswerAt(program);
    const firstUnsettled = stored.version === 0 ? today : addDays(found.settledThrough, 1);
    const openFrom = earlier(since === undefined ? firstUnsettled : todayOf(found, since, rules), today);
    const { member } = expirePoints(settle(found, openFrom, rules).member, program.now(), rules);
    return { member, version: stored.version, today, openFrom, stale: true };
  }
}

function assume(zone: string | undefined, member: Member, { rules }: Program): Member {
  return zone !== undefined && member.zone === null && rules.userTimeZones ? { ...member, zone } : member;
}
