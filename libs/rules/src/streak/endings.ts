import type { Calendar } from '../calendar/calendar';
import { addDays, span, type Day } from '../calendar/days';
import { periodOf } from '../calendar/periods';
import { frozenDaysOf } from '../history';
import type { Member } from '../member';
import { freeDaysIn, shortfallIn } from './goal';
import { firstMissed, runsOf } from './recount';
import { stateOn } from './states';

export interface Ending {
  readonly streak: number;
  readonly firstDay: Day;
  readonly lastDay: Day;
  /** The days after `lastDay` that freezes still covered. */
  readonly frozenDays: readonly Day[];
  /** The day whose end ended it. */
  readonly missedDay: Day;
  /** All missed days from there up to the next streak, or up to today. */
  readonly missedDays: readonly Day[];
}

/** How each streak that has ended came to its end, the latest first. The member has the whole history. */
export function endingsOf(member: Member, openFrom: Day, calendar: Calendar): Ending[] {
  const runs = runsOf(member, calendar);
  const frozen = frozenDaysOf(member);
  const endings = runs.slice(0, -1).flatMap((run, index): Ending[] => {
    const [firstDay, lastDay] = [run[0], run.at(-1)];
    const missed = lastDay === undefined ? undefined : firstMissed(member, lastDay, openFrom, calendar);
    if (firstDay === undefined || lastDay === undefined || missed === undefined) return [];
    const [next] = runs[index + 1] ?? [];
    const until = next === undefined ? openFrom : periodOf(next, calendar).from;
    const missedDays = span(missed.from, addDays(until, -1)).filter(
      (day) => stateOn(member, day, openFrom, calendar) === 'missed',
    );
    const frozenDays = frozen.filter((day) => day > lastDay && day < missed.from);
    return [{ streak: run.length, firstDay, lastDay, frozenDays, missedDay: missed.to, missedDays }];
  });
  return endings.reverse();
}

/** The fewest missed days that join the last ended streak to the present, oldest first. */
export function daysToRepair(member: Member, today: Day, calendar: Calendar): Day[] {
  const days: Day[] = [];
  for (let after = runsOf(member, calendar).at(-2)?.at(-1); after !== undefined;) {
    const period = firstMissed(member, after, addDays(today, -1), calendar);
    // The latest days are the likeliest to lie within the make-up window.
    if (period) days.push(...freeDaysIn(member, period, calendar).slice(-shortfallIn(member, period, calendar)));
    after = period?.to;
  }
  return days;
}
