import { endOf, isClearOfFormer, type Calendar } from '../calendar/calendar';
import { addDays, later, type Day } from '../calendar/days';
import { isDaily, periodOf } from '../calendar/periods';
import { knownToCount } from '../history';
import type { Member } from '../member';
import { freeDaysIn, shortfallIn } from './goal';
import { excuseOn, isExcused } from './states';

/** The first day after this one that is neither counted nor excused. */
export function nextDayToCover(member: Member, after: Day, calendar: Calendar): Day {
  let day = addDays(after, 1);
  while (knownToCount(member, day) === true || isExcused(member, day, calendar)) {
    day = addDays(excuseOn(member, day, calendar)?.to ?? day, 1);
    if (calendar.former !== null && isClearOfFormer(day, calendar)) day = later(day, calendar.startsOn ?? day);
  }
  return day;
}

/** The last day of the first period that ends short after this day, if the member does nothing. */
export function nextShortEnd(member: Member, after: Day, calendar: Calendar): Day {
  if (isDaily(calendar)) return nextDayToCover(member, after, calendar);
  let period = periodOf(addDays(after, 1), calendar);
  while (shortfallIn(member, period, calendar) === 0) {
    period = periodOf(nextDayToCover(member, period.to, calendar), calendar);
  }
  return period.to;
}

/** The next day from which on every day is needed for the streak. Null without a streak, or once it is too late. */
export function dayAtRisk(member: Member, calendar: Calendar): Day | null {
  if (member.streak === 0) return null;
  const end = nextShortEnd(member, member.settledThrough, calendar);
  if (isDaily(calendar)) return end;
  const period = periodOf(end, calendar);
  const open = freeDaysIn(member, period, calendar).filter((day) => day > member.settledThrough);
  return open[open.length - shortfallIn(member, period, calendar)] ?? null;
}

/** The next day that brings a reminder, or whose end costs a freeze or the streak. Null without a streak. */
export function dueDayOf(member: Member, calendar: Calendar): Day | null {
  if (member.streak === 0) return null;
  const atRisk = member.reminded ? null : dayAtRisk(member, calendar);
  return atRisk ?? nextShortEnd(member, member.settledThrough, calendar);
}

/** The day whose end breaks the streak if the member does nothing and the program goes on. Null without a streak. */
export function breakDayOf(member: Member, calendar: Calendar): Day | null {
  if (member.streak === 0) return null;
  let day = member.settledThrough;
  for (let left = member.freezes; left >= 0; left--) day = nextShortEnd(member, day, calendar);
  return day;
}

/** When the streak ends without another check-in. Null without a streak, and for one that outlasts the program. */
export function expiryOf(member: Member, calendar: Calendar): number | null {
  const day = breakDayOf(member, calendar);
  if (day === null || day > (calendar.endsOn ?? day)) return null;
  return endOf(day, member.zone, calendar);
}
