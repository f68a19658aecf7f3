import { amend, draftOf } from '../amend';
import { addDays, earlier, firstDayOf, later, monthOf, type Day } from '../calendar/days';
import { withRecorded } from '../calendar/month-bitmap';
import { isDaily, periodOf } from '../calendar/periods';
import type { Fact } from '../facts';
import { countedIn, frozenDaysOf, holds, tailAfter } from '../history';
import type { Member } from '../member';
import { NeedsHistory } from '../refusal';
import { reachesOf, type Climb } from '../rewards/counters';
import type { RuleBook } from '../rule-book';
import { refreeze } from './goal';
import { firstMissed, recount, restoration, runsOf } from './recount';

export interface Counted {
  readonly member: Member;
  /** The streak that the day itself has. */
  readonly streak: number;
  readonly climb: Climb;
  readonly facts: readonly Fact[];
}

type State = 'checked' | 'made_up';

/** Makes a day count that did not. The member is settled. */
export function countDay(member: Member, day: Day, state: State, rules: RuleBook): Counted {
  const isNextDay = day === addDays(member.settledThrough, 1) && day > (member.lastDay ?? -Infinity);
  if (!holds(member, monthOf(day))) throw new NeedsHistory();
  return (isNextDay ? extend : member.heldFrom === null ? fill : fillRecent)(member, day, state, rules);
}

/** The everyday case, which needs no history: the day adds to the end of the streak. */
function extend(member: Member, day: Day, state: State, rules: RuleBook): Counted {
  const meetsGoal = isDaily(rules) || countedIn(member, periodOf(day, rules)).length + 1 === rules.streakBy.days;
  const streak = member.streak + Number(meetsGoal);
  const had = Math.max(member.streak, member.undoneStreak);
  const extended = draftOf(member);
  extended.firstDay ??= day;
  extended.lastDay = day;
  // A week that is still short stays open to its end.
  if (isDaily(rules)) extended.settledThrough = day;
  extended.streak = streak;
  extended.totalDays++;
  if (member.undoneStreak <= streak) extended.undoneStreak = 0;
  extended.reminded = false;
  extended.tail = tailAfter(member, day);
  extended.months = withRecorded(member.months, day, state);
  return {
    member: extended,
    streak,
    climb: { counter: 'streak', had: [had], has: [Math.max(had, streak)] },
    facts: [],
  };
}

/** Where the months that the member holds have a missed day before this one, nothing older bears on its streak. */
function fillRecent(before: Member, day: Day, state: State, rules: RuleBook): Counted {
  const { firstDay, heldFrom, carried, totalDays, longestEnded } = before;
  const recent = amend(before, { heldFrom: null, months: before.months.filter(({ month }) => holds(before, month)) });
  const lastUnknown = addDays(firstDayOf(heldFrom ?? monthOf(day)), -1);
  if (!isDaily(rules) || !firstMissed(recent, lastUnknown, addDays(day, -1), rules)) throw new NeedsHistory();

  const counted = fill(recent, day, state, rules);
  const lastDay = later(before.lastDay ?? day, day);
  const member: Member = amend(counted.member, {
    heldFrom,
    carried,
    lastDay,
    tail: tailAfter(before, lastDay),
    totalDays: totalDays + 1,
    firstDay: earlier(firstDay ?? day, day),
    longestEnded: Math.max(longestEnded, counted.member.longestEnded),
    months: [...before.months.filter(({ month }) => !holds(before, month)), ...counted.member.months],
  });
  return { ...counted, member };
}

/** Any other day, which may join two streaks. */
function fill(before: Member, day: Day, state: State, rules: RuleBook): Counted {
  const runsBefore = runsOf(before, rules);
  // The days before a new streak's first have nothing to protect, even those that are still open.
  const unprotected = isDaily(rules) ? day : addDays(day, -1);
  const settledThrough = before.streak === 0 ? later(before.settledThrough, unprotected) : before.settledThrough;
  const withDay = amend(before, { settledThrough, months: withRecorded(before.months, day, state) });
  const member = recount(refreeze(withDay, frozenDaysOf(before), rules), rules);

  const runs = runsOf(member, rules);
  const { from, to } = periodOf(day, rules);
  const isOwn = (goalDay: Day): boolean => from <= goalDay && goalDay <= to;
  const run = runs.find((days) => days.some(isOwn)) ?? [];
  const streak = run.length > 0 ? run.findIndex(isOwn) + 1 : member.streak;

  const had = reachesOf(before, rules);
  if (before.undone.includes(day) && runs.flat().length > runsBefore.flat().length) {
    // The streak that led up to this day had reached it once, even if it has ended since.
    const leading = runsBefore.findIndex((days) => days.at(-1) === run[streak - 2]);
    if (leading < 0) had.push(Number(streak === 1));
    else had[leading] = Math.max(had[leading] ?? 0, streak);
  }
  const climb: Climb = { counter: 'streak', had, has: reachesOf(member, rules) };
  return { member, streak, climb, facts: restoration(runsBefore, runs, day) };
}
