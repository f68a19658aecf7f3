import { chunks } from '@daymark/common';
import { Database } from '@daymark/database';
import type { Program } from '@daymark/program';
import { lastClosedMonth, monthOf, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { encodeRecord } from '../codec/record';
import { toRecord } from '../codec/to-record';
import { monthsOf } from '../mysql/history.repository';
import { MemberRepository, type MemberRow } from '../mysql/member.repository';
import { MonthRepository } from '../mysql/month.repository';
import { Outbox } from '../outbox/outbox';
import { BulkRecordRepository } from '../redis/bulk-record.repository';
import { bitmapDays } from '../redis/day-bits';
import { dayBitmapsFrom, type Shard } from '../redis/shard';
import { lackingMonths } from '../slow/month-restorer';

/** With a year of day bitmaps, this many take Redis about two milliseconds. */
const MEMBERS_PER_SCRIPT = 128;

/** Copies members from MySQL into a cold shard. */
@Injectable()
export class Installer {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
    private readonly records: BulkRecordRepository,
  ) {}

  /** Waits until MySQL is right about the members whom a cold shard lacks. False if the shard has changed. */
  async awaitMysql({ coldSince }: Shard): Promise<boolean> {
    return coldSince === null || this.outbox.flush(coldSince);
  }

  /** Returns the users who are no members, for as long as the shard's cache state holds. */
  async readThrough(program: Program, shard: Shard, userIds: readonly UserId[]): Promise<Set<UserId>> {
    if (!(await this.awaitMysql(shard))) return new Set();
    const rows = await this.database.use((sql) => this.members.find(sql, program, userIds));
    await this.install(program, shard, rows);
    const strangers = new Set(userIds);
    for (const { userId } of rows) strangers.delete(userId);
    return strangers;
  }

  /** The rows were read after `awaitMysql`. False if the shard has changed since. */
  async install(program: Program, shard: Shard, rows: readonly MemberRow[]): Promise<boolean> {
    const firstMonth = monthOf(dayBitmapsFrom(program));
    const closed = lastClosedMonth(program.now(), program.rules);
    for (const part of chunks(rows, MEMBERS_PER_SCRIPT)) {
      const withPast = part.filter(
        ({ member }) => member.heldFrom !== null || member.months.some(({ month }) => month <= closed),
      );
      const held = withPast.flatMap(({ member }) => member.months.map(({ month }) => month));
      const withBitmaps = withPast.flatMap(({ member }) => monthsOf(member)).filter((month) => month >= firstMonth);
      const userIds = withPast.map(({ userId }) => userId);
      const stored = await this.database.use((sql) =>
        this.months.find(sql, program, userIds, [...new Set([...held, ...withBitmaps])]),
      );
      const installables = part.map(({ userId, member, version }) => {
        const storedMonths = stored.get(userId)?.months ?? [];
        const lacking = lackingMonths(member, storedMonths);
        // A record keeps its closed months until the month rows are seen to have them.
        const record = lacking.length === 0 ? toRecord(program, member, version) : encodeRecord({ member, version });
        return { userId, record, days: bitmapDays(program, [...storedMonths, ...lacking]) };
      });
      if ((await this.records.install(shard, installables)) === null) return false;
    }
    return true;
  }
}
