import { Database } from '@daymark/database';
import { Outbox, type Position } from '@daymark/outbox';
import type { Program } from '@daymark/program';
import {
  holds,
  marksOf,
  mergeMarks,
  settle,
  todayOf,
  unchanged,
  withMonth,
  type Day,
  type Member,
  type Month,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { actOn } from './act';
import { FastPath } from './fast-path';
import { HistoryRepository } from './mysql/history.repository';
import { MonthRepository } from './mysql/month.repository';

/** A member as of now, with the ended days settled. */
export interface Reading {
  readonly member: Member;
  readonly today: Day;
  readonly version: number;
  readonly position: Position;
}

@Injectable()
export class MemberReader {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly fastPath: FastPath,
    private readonly months: MonthRepository,
    private readonly histories: HistoryRepository,
  ) {}

  /** `assumedZone` stands in for the program's while the member has none of their own. */
  async read(program: Program, userId: UserId, assumedZone?: string): Promise<Reading> {
    const now = program.now();
    const { outcome, version, position } = await this.fastPath.run(actOn(program, userId, '', now), unchanged);
    const assumes = assumedZone !== undefined && outcome.member.zone === null && program.rules.userTimeZones;
    const stored = assumes ? { ...outcome.member, zone: assumedZone } : outcome.member;
    const today = todayOf(stored, now, program.rules);
    return { member: settle(stored, today, program.rules).member, today, version, position };
  }

  /** Also waits until MySQL holds all that the reading rests on. */
  async readOnceInMysql(program: Program, userId: UserId): Promise<Reading> {
    const reading = await this.read(program, userId);
    if (!(await this.outbox.flush(reading.position))) await this.outbox.flushPartition(reading.position.partition);
    return reading;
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
}
