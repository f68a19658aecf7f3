import { Unavailable } from '@daymark/common';
import { Database } from '@daymark/database';
import { Outbox, type Position } from '@daymark/outbox';
import type { Program } from '@daymark/program';
import {
  addDays,
  earlier,
  holds,
  marksOf,
  mergeMarks,
  monthOf,
  rewardIn,
  settle,
  todayOf,
  unchanged,
  withMonth,
  type Day,
  type Member,
  type Month,
  type Reward,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { actOn } from './act';
import { plainDailyEntry } from './change';
import { NOT_STORED, type Stored } from './codec/record';
import { FastPath } from './fast-path';
import { HistoryRepository } from './mysql/history.repository';
import { LedgerRepository } from './mysql/ledger.repository';
import { MemberRepository } from './mysql/member.repository';
import { MonthRepository } from './mysql/month.repository';
import { OutageWatch } from './outage-watch';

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

@Injectable()
export class MemberReader {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly fastPath: FastPath,
    private readonly outage: OutageWatch,
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
    private readonly ledger: LedgerRepository,
    private readonly histories: HistoryRepository,
  ) {}

  /** `assumedZone` stands in for the program's while the member has none of their own. */
  async read(program: Program, userId: UserId, assumedZone?: string): Promise<Reading> {
    const act = actOn(program, userId);
    try {
      const { outcome, version, position } = await this.fastPath.run(act, unchanged);
      const member = assume(assumedZone, outcome.member, program);
      const today = todayOf(member, act.now, act.rules);
      return { member: settle(member, today, act.rules).member, version, today, openFrom: today, position };
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      return this.readStale(program, userId, assumedZone);
    }
  }

  /** Also waits until MySQL holds all that the reading rests on. */
  async readOnceInMysql(program: Program, userId: UserId): Promise<Reading> {
    const reading = await this.read(program, userId);
    const { position } = reading;
    if (position && !(await this.outbox.flush(position))) await this.outbox.flushPartition(position.partition);
    return reading;
  }

  /** What a day that counts gave, by the ledger. */
  async rewardOn(program: Program, userId: UserId, day: Day): Promise<Reward> {
    this.database.failIfAway();
    await this.readOnceInMysql(program, userId);
    return this.database.use(async (sql) => {
      const plain = (await this.months.findOne(sql, program, userId, [monthOf(day)])).rewards.get(day);
      const rows = await this.ledger.onDay(sql, program, userId, day);
      return rewardIn(plain === undefined ? rows : [plainDailyEntry(day, plain), ...rows]);
    });
  }

  /** Also reads from MySQL those of the months that the record no longer holds. */
  async readWith(
    program: Program,
    userId: UserId,
    wanted: readonly Month[],
    parts: 'counts' | 'states',
  ): Promise<Reading> {
    const reading = await this.read(program, userId);
    let { member } = reading;
    const archived = wanted.filter((month) => !holds(member, month));
    if (archived.length === 0) return reading;

    this.database.failIfAway();
    await this.database.use(async (sql) => {
      for (const marks of (await this.months.findOne(sql, program, userId, archived)).months) {
        member = {
          ...member,
          months: withMonth(member.months, mergeMarks(marks, marksOf(member.months, marks.month))),
        };
      }
      if (parts === 'states') {
        member = { ...member, excuses: [...member.excuses, ...(await this.histories.excuses(sql, program, userId))] };
      }
    });
    return { ...reading, member };
  }

  /** A check-in may be queued for any day that ended during the outage, so none of those is settled. */
  private async readStale(program: Program, userId: UserId, assumedZone: string | undefined): Promise<Reading> {
    const { rules } = program;
    this.database.failIfAway();
    const [stored = NOT_STORED] = await this.database.use((sql) => this.members.find(sql, program, [userId]));
    const found = assume(assumedZone, stored.member, program);
    const today = todayOf(found, program.now(), rules);

    const since = this.outage.lastAnswerAt(program);
    const firstUnsettled = stored.version === 0 ? today : addDays(found.settledThrough, 1);
    const openFrom = earlier(since === undefined ? firstUnsettled : todayOf(found, since, rules), today);
    return { member: settle(found, openFrom, rules).member, version: stored.version, today, openFrom, stale: true };
  }
}

function assume(zone: string | undefined, member: Member, { rules }: Program): Member {
  return zone !== undefined && member.zone === null && rules.userTimeZones ? { ...member, zone } : member;
}
