import type { Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { bitmapOf, mergeBitmaps, todayOf, type Member, type MonthBitmap, type UserId } from '@daymark/rules';
import { Injectable, Logger } from '@nestjs/common';
import { entryOf } from '../change';
import { monthsOf } from '../mysql/history.repository';
import { LedgerRepository, type MembersEntry } from '../mysql/ledger.repository';
import type { MemberRow } from '../mysql/member.repository';
import { MonthRepository, NO_MONTHS, type Months } from '../mysql/month.repository';

/** After every fact that a change can have. */
const ADJUSTMENT_INDEX = 1023;
export const ADJUSTMENT_REASON = 'Entries that were missing from MySQL';

/** The months in which a record has days that MySQL's rows lack. */
export function lackingMonths(member: Member, stored: readonly MonthBitmap[]): MonthBitmap[] {
  return member.months.filter((bitmap) => {
    const { counted, frozen } = bitmapOf(stored, bitmap.month);
    return (bitmap.counted & ~counted) !== 0 || (bitmap.frozen & ~(frozen | counted)) !== 0;
  });
}

/** Writes days that are missing from MySQL back from members' records. */
@Injectable()
export class MonthRestorer {
  private readonly logger = new Logger('MonthRestorer');

  constructor(
    private readonly months: MonthRepository,
    private readonly ledger: LedgerRepository,
  ) {}

  /**
   * The caller holds the locks on the members' rows, which are at these versions. A record does not say what
   * each day paid, so one adjustment makes the ledger add up to the balance again.
   */
  async restore(sql: Sql, program: Program, rows: readonly MemberRow[]): Promise<void> {
    if (rows.length === 0) return;
    const userIds = rows.map(({ userId }) => userId);
    const stored = await this.months.find(sql, program, userIds, [
      ...new Set(rows.flatMap(({ member }) => monthsOf(member))),
    ]);
    const sums = await this.ledger.sums(sql, program, userIds);

    const at = program.now();
    const restored = new Map<UserId, Months>();
    const adjustments: MembersEntry[] = [];
    for (const { userId, member, version } of rows) {
      const { months, rewards } = stored.get(userId) ?? NO_MONTHS;
      const merged = lackingMonths(member, months).map((bitmap) =>
        mergeBitmaps(bitmap, bitmapOf(months, bitmap.month)),
      );
      restored.set(userId, { months: merged, rewards });

      const points = [...rewards.values()].reduce(
        (rest, paid) => rest - paid.points,
        member.points - (sums.get(userId) ?? 0),
      );
      if (points === 0) continue;
      const day = member.lastDay ?? todayOf(member, at, program.rules);
      const entry = { kind: 'adjustment', day, points, reason: ADJUSTMENT_REASON } as const;
      adjustments.push({ program, userId, entry: entryOf({ at, by: '', version }, entry, ADJUSTMENT_INDEX) });
    }
    await this.months.replace(sql, program, restored);
    await this.ledger.add(sql, adjustments);
    this.logger.warn(`MySQL lacked data of ${rows.length} members of "${program.id}". Restored it from their records.`);
  }
}
