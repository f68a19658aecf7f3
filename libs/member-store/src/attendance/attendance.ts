import { Database, idFromBytes, monthColumn, Prisma } from '@daymark/database';
import type { Program } from '@daymark/program';
import { addDays, countBits, earlier, later, maskOf, monthsWithin, type DayRange, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { readStretch, type RowStretch } from '../mysql/stretch';
import { dayBitmapsFrom } from '../redis/shard';
import { DayBitmapRepository, type ActiveCounts } from './day-bitmap.repository';
import { MonthTotalsRepository } from './month-totals.repository';

/** Far below the query time limit, and read in a few milliseconds. */
const ROWS_PER_STRETCH = 4000;

/** The port for counting members by their days. The day bitmaps answer where they can, and else the month rows. */
@Injectable()
export class Attendance {
  constructor(
    private readonly database: Database,
    private readonly bitmaps: DayBitmapRepository,
    private readonly rows: MonthTotalsRepository,
  ) {}

  /** How many members have each day. */
  async daily(program: Program, { from, to }: DayRange): Promise<number[]> {
    const firstBitmap = dayBitmapsFrom(program);
    return [
      ...(await this.membersOn(program, { from, to: earlier(to, addDays(firstBitmap, -1)) })),
      ...(await this.membersOn(program, { from: later(from, firstBitmap), to })),
    ];
  }

  async active(program: Program, range: DayRange): Promise<ActiveCounts> {
    return (await this.bitmaps.active(program, range)) ?? this.rows.active(program, range);
  }

  /**
   * Goes through the members who may have at least `least()` days in a range: those with a month's share of that many
   * in one of its months. A member can come once for each month.
   */
  async *reaching(program: Program, range: DayRange, least: () => number): AsyncGenerator<UserId[]> {
    for (const month of monthsWithin(range)) {
      const mask = maskOf(month, range);
      const share = (): number => Math.ceil((least() * countBits(mask)) / (range.to - range.from + 1));
      for (const table of ['user_sign', 'user_sign_history']) {
        const source = Prisma.sql`${Prisma.raw(table)} WHERE program_key = ${program.key} AND month = ${monthColumn(month)}`;
        for (let after: Uint8Array | null = Buffer.alloc(0); after !== null;) {
          const start: Uint8Array = after;
          const enough = Prisma.sql`BIT_COUNT(sign_record & ${Prisma.raw(String(mask))}) >= ${share()}`;
          const stretch: RowStretch<{ user_id: Uint8Array }> = await this.database.use((sql) =>
            readStretch(sql, 'month', source, enough, start, ROWS_PER_STRETCH),
          );
          yield stretch.rows.map((row) => idFromBytes(row.user_id));
          after = stretch.last;
        }
      }
    }
  }

  private async membersOn(program: Program, range: DayRange): Promise<number[]> {
    if (range.to < range.from) return [];
    return (await this.bitmaps.daily(program, range)) ?? this.rows.daily(program, range);
  }
}
