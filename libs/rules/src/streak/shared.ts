import type { Calendar } from '../calendar/calendar';
import { firstDayOf, later, type Day } from '../calendar/days';
import { periodOf } from '../calendar/periods';
import { countedDaysOf } from '../history';
import type { Member } from '../member';
import { goalDaysAmong } from './recount';

/**
 * The periods that add to the current streak, each by its first day, from the one that holds `since` on. Undefined
 * where that takes a month which the member no longer holds.
 */
export function periodsOfStreak(member: Member, since: Day, calendar: Calendar): Day[] | undefined {
  const { streak, firstDay, heldFrom } = member;
  if (streak === 0 || firstDay === null) return [];
  const wantedFrom = periodOf(later(since, firstDay), calendar).from;
  const knownFrom = heldFrom === null ? wantedFrom : later(wantedFrom, firstDayOf(heldFrom));
  const periods = goalDaysAmong(countedDaysOf(member), calendar)
    .map((day) => periodOf(day, calendar).from)
    .filter((from) => from >= knownFrom);
  return periods.length < streak && knownFrom > wantedFrom ? undefined : periods.slice(-streak);
}

/**
 * The periods that count for both since the last that either missed. Each streak begins after its owner's last miss,
 * so these are the ones that both streaks have.
 */
export function sharedStreak(own: ReadonlySet<Day>, friends: readonly Day[]): number {
  return friends.filter((period) => own.has(period)).length;
}
