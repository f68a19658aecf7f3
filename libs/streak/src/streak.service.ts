import { sliceOf } from '@daymark/common';
import { MemberReader, showMember, type Reading } from '@daymark/member';
import type { Program } from '@daymark/program';
import {
  countOf,
  firstDayOf,
  formatDay,
  formatMonth,
  isExcused,
  lastDayOf,
  monthOf,
  span,
  stateOn,
  type Day,
  type Month,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { CalendarAnswer, DayAnswer, DayView, MemberAnswer, TrendList, TrendQuery } from './streak.schemas';

@Injectable()
export class StreakService {
  constructor(private readonly reader: MemberReader) {}

  async member(program: Program, userId: UserId, assumedZone: string | undefined): Promise<MemberAnswer> {
    const { member, today } = await this.reader.read(program, userId, assumedZone);
    return showMember(userId, member, today, program.rules);
  }

  async day(program: Program, userId: UserId, day: Day): Promise<DayAnswer> {
    return showDay(program, await this.reader.readWith(program, userId, [monthOf(day)], 'states'), day);
  }

  async calendar(program: Program, userId: UserId, month: Month): Promise<CalendarAnswer> {
    const reading = await this.reader.readWith(program, userId, [month], 'states');
    const days = span(firstDayOf(month), lastDayOf(month)).map((day) => showDay(program, reading, day));
    return { month: formatMonth(month), count: countOf(reading.member.months, month), days };
  }

  async trend(program: Program, userId: UserId, query: TrendQuery): Promise<TrendList> {
    const { items: months, next } = sliceOf(span(query.from, query.to), query);
    const { member } = await this.reader.readWith(program, userId, months, 'counts');
    return {
      items: months.map((month) => ({ month: formatMonth(month), count: countOf(member.months, month) })),
      next,
    };
  }
}

function showDay({ rules }: Program, { member, today }: Reading, day: Day): DayView {
  const state = stateOn(member, day, today, rules);
  return {
    day: formatDay(day),
    state,
    willBeExcused: (state === 'open' && isExcused(member, day, rules)) || undefined,
  };
}
