import { chunks, pageOf } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import {
  latestFirst,
  LedgerRepository,
  MemberReader,
  MonthRepository,
  monthsOf,
  plainDailyEntry,
  showEntry,
  type LedgerEntry,
  type LedgerPosition,
} from '@daymark/member';
import type { Program } from '@daymark/program';
import { monthOf, type Member, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { LedgerList, LedgerQuery } from './reward.schemas';

const MONTHS_PER_READ = 36;

/** A member's ledger: the rows of the ledger table, merged with the daily rewards packed into the month rows. */
@Injectable()
export class LedgerService {
  constructor(
    private readonly database: Database,
    private readonly reader: MemberReader,
    private readonly ledger: LedgerRepository,
    private readonly months: MonthRepository,
  ) {}

  async list(program: Program, userId: UserId, { limit, cursor }: LedgerQuery): Promise<LedgerList> {
    this.database.failIfAway();
    const { member, stale } = await this.reader.readOnceInMysql(program, userId);
    const entries = await this.database.transaction(async (sql) => {
      const rows = await this.ledger.page(sql, program, userId, cursor, limit + 1);
      return [...rows, ...(await this.dailyRewards(sql, program, userId, member, cursor, limit + 1))];
    }, 'RepeatableRead');
    const page = pageOf(
      entries.sort(latestFirst),
      limit,
      ({ day, sequence }) => [day, sequence],
      (entry) => showEntry(program.key, userId, entry),
    );
    return { ...page, stale };
  }

  /** At least the `count` latest after the cursor, if there are as many. */
  private async dailyRewards(
    sql: Sql,
    program: Program,
    userId: UserId,
    member: Member,
    cursor: LedgerPosition | undefined,
    count: number,
  ): Promise<LedgerEntry[]> {
    const months = monthsOf(member).filter((month) => !cursor || month <= monthOf(cursor.day));
    const entries: LedgerEntry[] = [];
    for (const part of chunks(months.reverse(), MONTHS_PER_READ)) {
      const { rewards } = await this.months.findOne(sql, program, userId, part);
      const found = [...rewards].map(([day, points]) => plainDailyEntry(day, points));
      entries.push(...found.filter((entry) => !cursor || latestFirst(cursor, entry) < 0));
      if (entries.length >= count) break;
    }
    return entries;
  }
}
