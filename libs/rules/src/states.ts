import { endOf, startOf, type Calendar } from './calendar';
import { weekdayOf, type Day, type DayRange } from './days';
import { markOn } from './marks';
import { zoneOf, type Member } from './member';

export const DAY_STATES = ['checked', 'made_up', 'frozen', 'excused', 'missed', 'open'] as const;
export type DayState = (typeof DAY_STATES)[number];

export function excuseOn(member: Member, day: Day): DayRange | undefined {
  return member.excuses.find(({ from, to }) => from <= day && day <= to);
}

export function isExcused(member: Member, day: Day, calendar: Calendar): boolean {
  if (calendar.restDays.includes(weekdayOf(day))) return true;
  if (excuseOn(member, day)) return true;
  // A zone that crosses the date line can skip a date altogether.
  const zone = zoneOf(member, calendar);
  return startOf(day, zone, calendar) === endOf(day, zone, calendar);
}

/** `openFrom` is the first day that has not ended: today, for a member who is settled. */
export function stateOn(member: Member, day: Day, openFrom: Day, calendar: Calendar): DayState {
  const mark = markOn(member.months, day);
  if (mark) return mark;
  if (day >= openFrom) return 'open';
  if (member.firstDay === null || day < member.firstDay) return 'missed';
  const isAfterEnd = calendar.endsOn !== null && day > calendar.endsOn;
  return isAfterEnd || isExcused(member, day, calendar) ? 'excused' : 'missed';
}
