import { amend } from '../amend';
import type { Calendar } from '../calendar/calendar';
import { addDays, earlier, type Day, type DayRange } from '../calendar/days';
import { isDaily, periodAfter, periodOf } from '../calendar/periods';
import type { Fact } from '../facts';
import { countedDaysOf } from '../history';
import type { Member } from '../member';
import { NeedsHistory } from '../refusal';
import { isMissed } from './goal';

/** Of counted days, oldest first, those that meet their period's goal. In a daily streak that is each. */
export function goalDaysAmong(days: readonly Day[], calendar: Calendar): readonly Day[] {
  const before = calendar.streakBy.days - 1;
  if (isDaily(calendar)) return days;
  return days.filter((day, index) => {
    const { from } = periodOf(day, calendar);
    return (days[index - before] ?? -Infinity) >= from && (days[index - before - 1] ?? -Infinity) < from;
  });
}

/** The goal days of each streak, oldest first. The last is the current one, and is empty after a break. */
export function runsOf(member: Member, calendar: Calendar): Day[][] {
  if (member.heldFrom !== null) throw new NeedsHistory();
  let run: Day[] = [];
  const runs = [run];
  const breakBefore = (day: Day): void => {
    const previous = run.at(-1);
    if (previous === undefined || day === previous + 1) return;
    if (firstMissed(member, previous, addDays(day, -1), calendar)) runs.push((run = []));
  };
  for (const day of goalDaysAmong(countedDaysOf(member), calendar)) {
    breakBefore(day);
    run.push(day);
  }
  breakBefore(addDays(member.settledThrough, 1));
  return runs;
}

/** The first period after this day's that has ended by `through`, and was missed. */
export function firstMissed(member: Member, after: Day, through: Day, calendar: Calendar): DayRange | undefined {
  const last = earlier(through, member.settledThrough);
  for (let period = periodAfter(after, calendar); period.to <= last; period = periodAfter(period.to, calendar)) {
    if (isMissed(member, period, calendar)) return period;
  }
  return undefined;
}

/** Derives the counters from the days again, after a change to the past. */
export function recount(member: Member, calendar: Calendar): Member {
  const runs = runsOf(member, calendar);
  const days = countedDaysOf(member);
  const streak = runs.at(-1)?.length ?? 0;
  return amend(member, {
    firstDay: days[0] ?? null,
    lastDay: days.at(-1) ?? null,
    totalDays: days.length + (member.carried?.days ?? 0),
    streak,
    longestEnded: runs.slice(0, -1).reduce((most, run) => Math.max(most, run.length), member.carried?.longest ?? 0),
    undoneStreak: member.undoneStreak > streak ? member.undoneStreak : 0,
  });
}

/** Tells if a change to the past, from these runs to those, has brought back a streak that had ended. */
export function restoration(had: readonly Day[][], has: readonly Day[][], day: Day): Fact[] {
  const current = has.at(-1) ?? [];
  const isBack = (current[0] ?? Infinity) <= (had.at(-2)?.at(-1) ?? -Infinity);
  return isBack ? [{ type: 'streak.restored', day, streak: current.length }] : [];
}
