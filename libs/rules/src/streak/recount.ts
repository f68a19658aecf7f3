import type { Calendar } from '../calendar/calendar';
import { addDays, earlier, type Day } from '../calendar/days';
import { daysIn } from '../calendar/month-bitmap';
import type { Fact } from '../facts';
import type { Member } from '../member';
import { NeedsHistory } from '../refusal';
import { isExcused } from './states';

/** The counted days of each streak, oldest first. The last is the current one, and is empty after a break. */
export function runsOf(member: Member, calendar: Calendar): Day[][] {
  if (member.heldFrom !== null) throw new NeedsHistory();
  const frozen = new Set(member.months.flatMap((bitmap) => daysIn(bitmap.month, bitmap.frozen)));

  const missesBetween = (after: Day, before: Day): boolean => {
    const last = earlier(addDays(before, -1), member.settledThrough);
    for (let day = addDays(after, 1); day <= last; day = addDays(day, 1)) {
      if (!frozen.has(day) && !isExcused(member, day, calendar)) return true;
    }
    return false;
  };

  let run: Day[] = [];
  const runs = [run];
  const breakBefore = (day: Day): void => {
    const previous = run.at(-1);
    if (previous !== undefined && missesBetween(previous, day)) runs.push((run = []));
  };
  for (const day of member.months.flatMap((bitmap) => daysIn(bitmap.month, bitmap.counted))) {
    breakBefore(day);
    run.push(day);
  }
  breakBefore(addDays(member.settledThrough, 1));
  return runs;
}

/** Derives the counters from the days again, after a change to the past. */
export function recount(member: Member, calendar: Calendar): Member {
  const runs = runsOf(member, calendar);
  const days = runs.flat();
  const streak = runs.at(-1)?.length ?? 0;
  return {
    ...member,
    firstDay: days[0] ?? null,
    lastDay: days.at(-1) ?? null,
    totalDays: days.length + (member.carried?.days ?? 0),
    streak,
    longestEnded: runs.slice(0, -1).reduce((most, run) => Math.max(most, run.length), member.carried?.longest ?? 0),
    undoneStreak: member.undoneStreak > streak ? member.undoneStreak : 0,
  };
}

/** Tells if a change to the past, from these runs to those, has brought back a streak that had ended. */
export function restoration(had: readonly Day[][], has: readonly Day[][], day: Day): Fact[] {
  const current = has.at(-1) ?? [];
  const isBack = (current[0] ?? Infinity) <= (had.at(-2)?.at(-1) ?? -Infinity);
  return isBack ? [{ type: 'streak.restored', day, streak: current.length }] : [];
}
