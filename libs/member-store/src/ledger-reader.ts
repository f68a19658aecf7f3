import { chunks } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { monthOf, type Day, type Member, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { LedgerEntry } from './change';
import { pageAmong, type LedgerPageQuery } from './ledger-query';
import { MemberReader } from './member-reader';
import { AuthorRepository } from './mysql/author.repository';
import { monthsOf } from './mysql/history.repository';
import { LedgerRepository } from './mysql/ledger.repository';
import { MonthRepository } from './mysql/month.repository';

const MONTHS_PER_READ = 36;

export interface LedgerPage {
  readonly entries: LedgerEntry[];
  readonly stale?: true;
}

/** A member's ledger: the rows of the ledger table, merged with the daily rewards packed into the month rows. */
@Injectable()
export class LedgerReader {
  constructor(
    private readonly database: Database,
    private readonly reader: MemberReader,
    private readonly ledger: LedgerRepository,
    private readonly months: MonthRepository,
    private readonly authors: AuthorRepository,
  ) {}

  async page(program: Program, userId: UserId, query: LedgerPageQuery): Promise<LedgerPage> {
    this.database.failIfAway();
    const { member, stale } = await this.reader.readOnceInMysql(program, userId);
    const entries = await this.database.transaction(async (sql) => {
      const rows = await this.ledger.page(sql, program, userId, query);
      return [...rows, ...(await this.dailyRewards(sql, program, userId, member, query))];
    }, 'RepeatableRead');
    return { entries: pageAmong(entries, query, program.rules), stale };
  }

  /** Oldest first. */
  async onDay(program: Program, userId: UserId, day: Day): Promise<LedgerEntry[]> {
    this.database.failIfAway();
    await this.reader.readOnceInMysql(program, userId);
    return this.database.use(async (sql) => {
      const plain = (await this.months.findOne(sql, program, userId, [monthOf(day)])).rewards.get(day);
      const rows = await this.ledger.onDay(sql, program, userId, day);
      if (!plain) return rows;
      const asEntries = await this.authors.naming(sql, program, [plain]);
      return [...asEntries([[day, plain]]), ...rows];
    });
  }

  /** At least as many as the page takes, if there are as many. */
  private async dailyRewards(
    sql: Sql,
    program: Program,
    userId: UserId,
    member: Member,
    query: LedgerPageQuery,
  ): Promise<LedgerEntry[]> {
    const { order, after, kinds, count } = query;
    if (kinds && !kinds.includes('daily')) return [];
    // A day of any month can have been booked lately, so only the order by day spares a read.
    const isByDay = order === 'day';
    const months = monthsOf(member).filter((month) => !isByDay || !after || month <= monthOf(after.day));
    const entries: LedgerEntry[] = [];
    for (const part of chunks(months.reverse(), MONTHS_PER_READ)) {
      const { rewards } = await this.months.findOne(sql, program, userId, part);
      const asEntries = await this.authors.naming(sql, program, [...rewards.values()]);
      entries.push(...pageAmong(asEntries(rewards), query, program.rules));
      if (isByDay && entries.length >= count) break;
    }
    return entries;
  }
}
