import { amend } from '../amend';
import type { Calendar } from '../calendar/calendar';
import { addDays, span, type Day, type DayRange } from '../calendar/days';
import { isCounted, recordedOn, withRecorded } from '../calendar/month-bitmap';
import { isDaily, periodOf } from '../calendar/periods';
import { countedIn } from '../history';
import type { Member } from '../member';
import { isExcused } from './states';

/** The days of a period that neither count nor are excused, oldest first. */
export function freeDaysIn(member: Member, period: DayRange, calendar: Calendar): Day[] {
  const counted = countedIn(member, period);
  return span(period.from, period.to).filter((day) => !counted.includes(day) && !isExcused(member, day, calendar));
}

/** How many more days a period needs, once its excused days are allowed for. */
export function shortfallIn(member: Member, period: DayRange, calendar: Calendar): number {
  return Math.max(
    0,
    calendar.streakBy.days - (period.to - period.from + 1) + freeDaysIn(member, period, calendar).length,
  );
}

/** The day that carries a period's freeze: its last that was missed. */
export function dayToFreeze(member: Member, period: DayRange, calendar: Calendar): Day {
  return isDaily(calendar) ? period.to : (freeDaysIn(member, period, calendar).at(-1) ?? period.to);
}

function isFrozen({ months }: Member, { from, to }: DayRange): boolean {
  return span(from, to).some((day) => recordedOn(months, day) === 'frozen');
}

/** Whether the period ends a streak, once it is over. */
export function isMissed(member: Member, period: DayRange, calendar: Calendar): boolean {
  return !isFrozen(member, period) && shortfallIn(member, period, calendar) > 0;
}

/**
 * After days were added or excused: returns the freezes that their periods no longer need, and keeps the others on a
 * day that is still missed. The member has the whole history.
 */
export function refreeze(member: Member, frozenDays: readonly Day[], calendar: Calendar): Member {
  if (frozenDays.length === 0) return member;
  const thawed = frozenDays.filter((day) => recordedOn(member.months, day) === 'frozen');
  let { freezes } = member;
  let months = thawed.reduce((rest, day) => withRecorded(rest, day, null), member.months);
  for (const day of frozenDays) {
    const [current, period] = [amend(member, { months }), periodOf(day, calendar)];
    if (!isMissed(current, period, calendar)) freezes++;
    else months = withRecorded(months, dayToFreeze(current, period, calendar), 'frozen');
  }
  return amend(member, { freezes, months });
}

/** How far days that were added in bulk have decided the streak. A week or a month is decided only by its end. */
export function decidedThrough(
  { months, settledThrough }: Pick<Member, 'months' | 'settledThrough'>,
  calendar: Calendar,
): Day {
  let day = settledThrough;
  while (isDaily(calendar) && isCounted(months, addDays(day, 1))) day = addDays(day, 1);
  return day;
}
