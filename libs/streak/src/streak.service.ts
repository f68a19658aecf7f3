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
  type Month,
  type UserId,
} from '@daymark/rules';
import { showMember } from '@daymark/views';
import { Injectable } from '@nestjs/common';
import type {
  CalendarAnswer,
  DayAnswer,
  DayView,
  EndingAnswer,
  MemberAnswer,
  TrendList,
  TrendQuery,
  WeekdaysAnswer,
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

  async calendar(program: Program, userId: UserId, month: Month): Promise<CalendarAnswer> {
    const reading = await this.store.read(program, userId, { months: [month] });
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

  async lastEnding(program: Program, userId: UserId): Promise<EndingAnswer> {
    const { member, openFrom, stale } = await this.store.read(program, userId, { months: 'all' });
    const [found] = endingsOf(member, openFrom, program.rules);
    const ending = found && {
      streak: found.streak,
      firstDay: formatDay(found.firstDay),
      lastDay: formatDay(found.lastDay),
      frozenDays: found.frozenDays.map((day) => formatDay(day)),
      missedDay: formatDay(found.missedDay),
      missedThrough: formatDay(found.missedDays.at(-1) ?? found.missedDay),
      missedDays: found.missedDays.length,
    };
    return { ending: ending ?? null, stale };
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
