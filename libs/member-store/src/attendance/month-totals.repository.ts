import { Database, monthColumn, Prisma } from '@daymark/database';
import type { Program } from '@daymark/program';
import {
  bitOf,
  earlier,
  firstDayOf,
  lastDayOf,
  later,
  maskOf,
  monthOf,
  monthsWithin,
  span,
  type DayRange,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { ActiveCounts } from './day-bitmap.repository';

const TIMEOUT_MS = 300_000;

/** The range's rows of both month tables, cut down to its days. No day is in both. */
function daysWithin(program: Program, range: DayRange): Prisma.Sql {
  const selects = monthsWithin(range).flatMap((month) => {
    const mask = maskOf(month, range);
    return ['user_sign', 'user_sign_history'].map(
      (table) => Prisma.sql`
        SELECT user_id, sign_record & ${Prisma.raw(String(mask))} AS bits FROM ${Prisma.raw(table)}
        WHERE program_key = ${program.key} AND month = ${monthColumn(month)}`,
    );
  });
  return Prisma.sql`(${Prisma.join(selects, ' UNION ALL ')}) AS days`;
}

/** The same answers as the day bitmaps give, from the month rows. It reads them all, so one query runs at a time. */
@Injectable()
export class MonthTotalsRepository {
  private readonly inTurn = pLimit(1);

  constructor(private readonly database: Database) {}

  async daily(program: Program, { from, to }: DayRange): Promise<number[]> {
    const counts: number[] = [];
    for (const month of span(monthOf(from), monthOf(to))) {
      const part = { from: later(from, firstDayOf(month)), to: earlier(to, lastDayOf(month)) };
      const days = span(part.from, part.to);
      const sums = days.map((day) => `SUM((bits & ${bitOf(day)}) > 0) AS d${day}`).join(', ');
      const row = await this.first(Prisma.sql`SELECT ${Prisma.raw(sums)} FROM ${daysWithin(program, part)}`);
      counts.push(...days.map((day) => Number(row[`d${day}`] ?? 0)));
    }
    return counts;
  }

  async active(program: Program, range: DayRange): Promise<ActiveCounts> {
    const row = await this.first(Prisma.sql`
      SELECT SUM(n > 0) AS any_day, SUM(n = ${range.to - range.from + 1}) AS every_day
      FROM (SELECT SUM(BIT_COUNT(bits)) AS n FROM ${daysWithin(program, range)} GROUP BY user_id) AS members`);
    return { any: Number(row.any_day ?? 0), every: Number(row.every_day ?? 0) };
  }

  private async first(query: Prisma.Sql): Promise<Record<string, unknown>> {
    this.database.failIfAway();
    const [row = {}] = await this.inTurn(() =>
      this.database.use((sql) => sql.$queryRaw<Record<string, unknown>[]>(query), TIMEOUT_MS),
    );
    return row;
  }
}
