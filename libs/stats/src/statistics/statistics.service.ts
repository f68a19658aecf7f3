import { sliceOf } from '@daymark/common';
import { Database } from '@daymark/database';
import { dayBitmapsFrom } from '@daymark/member';
import type { Program } from '@daymark/program';
import { addDays, earlier, formatDay, later, span, type DayRange } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { CountRepository } from '../boards/count.repository';
import { viewOf } from '../boards/scope';
import { Cohorts, NO_COHORT } from './cohorts';
import { DayBitmapRepository } from './day-bitmap.repository';
import { MonthTotalsRepository } from './month-totals.repository';
import type { Active, DailyList, PageQuery, RangePageQuery, RetentionList, StreakList } from './statistics.schemas';

@Injectable()
export class StatisticsService {
  constructor(
    private readonly database: Database,
    private readonly bitmaps: DayBitmapRepository,
    private readonly rows: MonthTotalsRepository,
    private readonly cohorts: Cohorts,
    private readonly boards: CountRepository,
  ) {}

  async daily(program: Program, query: RangePageQuery): Promise<DailyList> {
    const { from, to } = query;
    const firstBitmap = dayBitmapsFrom(program);
    const counts = [
      ...(await this.membersOn(program, { from, to: earlier(to, addDays(firstBitmap, -1)) })),
      ...(await this.membersOn(program, { from: later(from, firstBitmap), to })),
    ];
    const cohorts = await this.cohorts.within(program, query);
    const items = span(from, to).map((day, index) => ({
      day: formatDay(day),
      members: counts[index] ?? 0,
      newMembers: cohorts.get(day)?.size ?? 0,
    }));
    return sliceOf(items, query);
  }

  async active(program: Program, range: DayRange): Promise<Active> {
    return (await this.bitmaps.active(program, range)) ?? this.rows.active(program, range);
  }

  async retention(program: Program, query: RangePageQuery): Promise<RetentionList> {
    const cohorts = await this.cohorts.within(program, query);
    const items = span(query.from, query.to).map((day) => {
      const { size, after1, after7, after30 } = cohorts.get(day) ?? NO_COHORT;
      return { day: formatDay(day), size, returned: { 1: after1, 7: after7, 30: after30 } };
    });
    return sliceOf(items, query);
  }

  async streaks(program: Program, page: PageQuery): Promise<StreakList> {
    const counts = await this.database.use((sql) => this.boards.counts(sql, viewOf(program, 'streak')));
    return sliceOf(
      counts.map(({ value, members }) => ({ streak: value, members })).sort((a, b) => a.streak - b.streak),
      page,
    );
  }

  private async membersOn(program: Program, range: DayRange): Promise<number[]> {
    if (range.to < range.from) return [];
    return (await this.bitmaps.daily(program, range)) ?? this.rows.daily(program, range);
  }
}
