import { Database } from '@daymark/database';
import { sliceOf } from '@daymark/http';
import { Attendance } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { formatDay, span, type DayRange } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { CountRepository } from '../boards/count.repository';
import { viewOf } from '../boards/scope';
import { Cohorts, NO_COHORT } from './cohorts';
import type { Active, DailyList, PageQuery, RangePageQuery, RetentionList, StreakList } from './statistics.schemas';

@Injectable()
export class StatisticsService {
  constructor(
    private readonly database: Database,
    private readonly attendance: Attendance,
    private readonly cohorts: Cohorts,
    private readonly boards: CountRepository,
  ) {}

  async daily(program: Program, query: RangePageQuery): Promise<DailyList> {
    const { from, to } = query;
    const counts = await this.attendance.daily(program, query);
    const cohorts = await this.cohorts.within(program, query);
    const items = span(from, to).map((day, index) => ({
      day: formatDay(day),
      members: counts[index] ?? 0,
      newMembers: cohorts.get(day)?.size ?? 0,
    }));
    return sliceOf(items, query);
  }

  active(program: Program, range: DayRange): Promise<Active> {
    return this.attendance.active(program, range);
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
}
