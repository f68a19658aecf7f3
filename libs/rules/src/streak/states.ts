import { endOf, startOf, type Calendar } from '../calendar/calendar';
import type { Day, DayRange } from '../calendar/days';
import { isDayOff } from '../calendar/days-off';
import { recordedOn } from '../calendar/month-bitmap';
import type { Member } from '../member';

export const DAY_STATES = ['checked', 'made_up', 'frozen', 'excused', 'missed', 'open'] as const;
export type DayState = (typeof DAY_STATES)[number];

export function excuseOn(member: Member, day: Day, calendar: Calendar): DayRange | undefined {
  const covers = ({ from, to }: DayRange): boolean => from <= day && day <= to;
  return member.excuses.find(covers) ?? calendar.excuses.find(covers);
}

export function isExcused(member: Member, day: Day, calendar: Calendar): boolean {
  if (isDayOff(member, day, calendar) || excuseOn(member, day, calendar)) return true;
  // A zone that crosses the date line can skip a date altogether.
  return startOf(day, member.zone, calendar) === endOf(day, member.zone, calendar);
}

/** `openFrom` is the first day that has not ended: today, for a member who is settled. */
export function stateOn(member: Member, day: Day, openFrom: Day, calendar: Calendar): DayState {
  const state = recordedOn(member.months, day);
  if (state) return state;
  if (day >= openFrom) return 'open';
  if (member.firstDay === null || day < member.firstDay) return 'missed';
  // An end that was set in the past leaves the days that had ended by then as they were.
  const isAfterEnd = day > (calendar.endsOn ?? day) && day > member.settledThrough;
  return isAfterEnd || isExcused(member, day, calendar) ? 'excused' : 'missed';
}
