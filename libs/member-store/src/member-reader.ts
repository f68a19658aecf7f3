import { Unavailable } from '@daymark/common';
import { Database } from '@daymark/database';
import { contextFor, type Program } from '@daymark/program';
import {
  addDays,
  adopt,
  bitmapOf,
  earlier,
  expirePoints,
  holds,
  mergeBitmaps,
  needsRecount,
  settle,
  settleAt,
  todayOf,
  unchanged,
  withMonth,
  type Day,
  type Member,
  type Month,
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

  /** Also waits until MySQL holds all that the reading rests on. */
  async readOnceInMysql(program: Program, userId: UserId): Promise<Reading> {
    const reading = await this.read(program, userId);
    const { position } = reading;
    if (position && !(await this.outbox.flush(position))) await this.outbox.flushPartition(position.partition);
    return reading;
  }

  private async readRecord(program: Program, userId: UserId, assumedZone: string | undefined): Promise<Reading> {
    const context = contextFor(program, userId);
    try {
      const { outcome, version, position } = await this.fastPath.run(context, unchanged);
      if (needsRecount(outcome.member, context.rules)) {
        await this.slowPath.run({ context, rule: (state) => adopt(state.member, context.rules) });
        return await this.readRecord(program, userId, assumedZone);
      }
      const member = assume(assumedZone, outcome.member, program);
      const today = todayOf(member, context.now, context.rules);
      return { member: settleAt(member, context.now, context.rules).member, version, today, openFrom: today, position };
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      return this.readStale(program, userId, assumedZone);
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
      for (const bitmap of (await this.months.findOne(sql, program, userId, archived)).months) {
        member = {
          ...member,
          months: withMonth(member.months, mergeBitmaps(bitmap, bitmapOf(member.months, bitmap.month))),
        };
      }
      member = { ...member, excuses: [...member.excuses, ...(await this.histories.excuses(sql, program, userId))] };
    });
    return { ...reading, member };
  }

  /** A check-in may be queued for any day that ended during the outage, so none of those is settled. */
  private async readStale(program: Program, userId: UserId, assumedZone: string | undefined): Promise<Reading> {
    const { rules } = program;
    this.database.failIfAway();
    const [stored = NOT_STORED] = await this.scanner.lookUp(program, [userId], { history: 'to settle' });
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
