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
import { TombstoneRepository } from '../mysql/tombstone.repository';
import { Outbox } from '../outbox/outbox';
import { erasedAtIn } from '../recovery/receipt';
import { ReceiptRepository } from '../recovery/receipt.repository';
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
    private readonly receipts: ReceiptRepository,
    private readonly tombstones: TombstoneRepository,
  ) {}

  /** Waits until MySQL is right about the members whom a cold shard lacks. False if the shard has changed. */
  async awaitMysql({ coldSince }: Shard): Promise<boolean> {
    return coldSince === null || this.outbox.flush(coldSince);
  }

  /** Returns the users who are no members, for as long as the shard's cache state holds. */
  async readThrough(program: Program, shard: Shard, userIds: readonly UserId[]): Promise<Set<UserId>> {
    if (!(await this.awaitMysql(shard))) return new Set();
    const found = await this.database.use((sql) => this.members.find(sql, program, userIds));
    const rows = await this.withoutLostErasures(program, found);
    await this.copy(program, shard, rows);
    const strangers = new Set(userIds);
    for (const { userId } of rows) strangers.delete(userId);
    return strangers;
  }

  /** The rows were read after `awaitMysql`. False if the shard has changed since. */
  async install(program: Program, shard: Shard, rows: readonly MemberRow[]): Promise<boolean> {
    return this.copy(program, shard, await this.withoutLostErasures(program, rows));
  }

  /** MySQL may go back in time during a rebuild. Once Redis had such a member again, no recovery would find them. */
  private async withoutLostErasures(program: Program, rows: readonly MemberRow[]): Promise<readonly MemberRow[]> {
    const userIds = rows.map(({ userId }) => userId);
    const receiptsOf = await this.receipts.find(program, userIds);
    const erasedAt = (userId: UserId): number | undefined => erasedAtIn(receiptsOf.get(userId) ?? []);
    const erased = userIds.filter((userId) => erasedAt(userId) !== undefined);
    if (erased.length === 0) return rows;
    const burialsOf = await this.database.use((sql) => this.tombstones.find(sql, program, erased));
    return rows.filter(({ userId }) => {
      const at = erasedAt(userId);
      return at === undefined || burialsOf(userId).isBuried(at);
    });
  }

  private async copy(program: Program, shard: Shard, rows: readonly MemberRow[]): Promise<boolean> {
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
