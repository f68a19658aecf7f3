import { sliceOf } from '@daymark/http';
import { MemberStore, type Reading } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import {
  addDays,
  countOf,
  earlier,
  endingsOf,
  firstDayOf,
  formatDay,
  formatMonth,
  isExcused,
  lastDayOf,
  later,
  monthOf,
  span,
  stateOn,
  weekdayOf,
  WEEKDAYS,
  type Day,
  type DayRange,
  type Ending,
  type Month,
  type UserId,
} from '@daymark/rules';
import { showMember } from '@daymark/views';
import { Injectable } from '@nestjs/common';
import {
  EndingList,
  EndingsQuery,
  type CalendarAnswer,
  type DayAnswer,
  type DayView,
  type EndingAnswer,
  type EndingView,
  type MemberAnswer,
  type TrendList,
  type TrendQuery,
  type WeekdaysAnswer,
} from './streak.schemas';

@Injectable()
export class StreakService {
  constructor(private readonly store: MemberStore) {}

  async member(program: Program, userId: UserId, assumedZone: string | undefined): Promise<MemberAnswer> {
    const { member, today, stale } = await this.store.read(program, userId, { assumedZone });
    const view = showMember(userId, member, today, program.rules);
    return stale ? { ...view, stale } : view;
  }

  async day(program: Program, userId: UserId, day: Day): Promise<DayAnswer> {
    const reading = await this.store.read(program, userId, { months: [monthOf(day)] });
    return { ...showDay(program, reading, day), stale: reading.stale };
  }

  async calendar(
    program: Program,
    userId: UserId,
    month: Month,
    assumedZone: string | undefined,
  ): Promise<CalendarAnswer> {
    const reading = await this.store.read(program, userId, { months: [month], assumedZone });
    const days = span(firstDayOf(month), lastDayOf(month)).map((day) => showDay(program, reading, day));
    return { month: formatMonth(month), count: countOf(reading.member.months, month), days, stale: reading.stale };
  }

  async weekdays(program: Program, userId: UserId, { from, to }: DayRange): Promise<WeekdaysAnswer> {
    const { member, openFrom, stale } = await this.store.read(program, userId, {
      months: span(monthOf(from), monthOf(to)),
    });
    const days = member.firstDay === null ? [] : span(later(from, member.firstDay), earlier(to, addDays(openFrom, 2)));
    const states = days.map((day) => ({
      weekday: weekdayOf(day),
      state: stateOn(member, day, openFrom, program.rules),
    }));
    const tally = (of: typeof states): { count: number; missed: number } => ({
      count: of.filter(({ state }) => state === 'checked' || state === 'made_up').length,
      missed: of.filter(({ state }) => state === 'missed').length,
    });
    const weekdays = WEEKDAYS.map((weekday, index) => ({
      weekday,
      ...tally(states.filter((day) => day.weekday === index)),
    }));
    return { ...tally(states), weekdays, stale };
  }

  async endings(program: Program, userId: UserId, page: EndingsQuery): Promise<EndingList> {
    const { member, openFrom, stale } = await this.store.read(program, userId, { months: 'all' });
    const { items, next } = sliceOf(endingsOf(member, openFrom, program.rules), page);
    return { items: items.map(showEnding), next, stale };
  }

  async lastEnding(program: Program, userId: UserId): Promise<EndingAnswer> {
    const { items, stale } = await this.endings(program, userId, { limit: 1 });
    return { ending: items[0] ?? null, stale };
  }

  async trend(program: Program, userId: UserId, query: TrendQuery): Promise<TrendList> {
    const { items: months, next } = sliceOf(span(query.from, query.to), query);
    const { member, stale } = await this.store.read(program, userId, { months });
    return {
      items: months.map((month) => ({ month: formatMonth(month), count: countOf(member.months, month) })),
      next,
      stale,
    };
  }
}

function showDay({ rules }: Program, { member, openFrom }: Reading, day: Day): DayView {
  const state = stateOn(member, day, openFrom, rules);
  return {
    day: formatDay(day),
    state,
    willBeExcused: (state === 'open' && isExcused(member, day, rules)) || undefined,
  };
}

function showEnding({ streak, firstDay, lastDay, frozenDays, missedDay, missedDays }: Ending): EndingView {
  return {
    streak,
    firstDay: formatDay(firstDay),
    lastDay: formatDay(lastDay),
    frozenDays: frozenDays.map((day) => formatDay(day)),
    missedDay: formatDay(missedDay),
    missedThrough: formatDay(missedDays.at(-1) ?? missedDay),
    missedDays: missedDays.length,
  };
}
