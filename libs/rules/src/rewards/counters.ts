import { amend } from '../amend';
import { monthOf, type Day, type DayRange } from '../calendar/days';
import { bitmapOf, countOf, withMonth } from '../calendar/month-bitmap';
import { monthAround, weekOf } from '../calendar/periods';
import { countedIn, knownCountIn } from '../history';
import { longestOf, type Member } from '../member';
import type { Counter, RuleBook, Step } from '../rule-book';
import { runsOf } from '../streak/recount';

/** How a change moved a counter. For streaks, each list has the length of every streak. */
export interface Climb {
  readonly counter: Step['counter'];
  /** The week or the month. */
  readonly within?: DayRange;
  readonly had: readonly number[];
  readonly has: readonly number[];
  /** A streak was cut in two, so it has come no further than it had. */
  readonly isCut?: boolean;
}

/** The counters that have one value on a day. */
export type Count = Exclude<Step['counter'], 'streak'>;
export const COUNTS: readonly Count[] = ['best', 'total', 'week', 'month'];

export function scopeOf(counter: Step['counter'], day: Day, rules: RuleBook): DayRange | undefined {
  return counter === 'week' ? weekOf(day, rules) : counter === 'month' ? monthAround(day) : undefined;
}

export function countOn(member: Member, counter: Step['counter'], day: Day, rules: RuleBook): number {
  switch (counter) {
    case 'streak':
      return member.streak;
    case 'best':
      return longestOf(member);
    case 'total':
      return member.totalDays;
    case 'week':
      return knownCountIn(member, weekOf(day, rules)) ?? countedIn(member, weekOf(day, rules)).length;
    case 'month':
      return countOf(member.months, monthOf(day));
  }
}

/** How far a counter's steps are paid. An undo takes none back, so this can lie above the count. */
export function paidThrough(member: Member, counter: Step['counter'], day: Day, rules: RuleBook): number {
  if (counter === 'best') return member.paidStreak;
  const count = countOn(member, counter, day, rules);
  if (counter === 'streak') return Math.max(count, member.undoneStreak);
  if (counter === 'total') return Math.max(count, member.undoneTotal);
  if (counter === 'month') return Math.max(count, bitmapOf(member.months, monthOf(day)).paidDays);
  const week = weekOf(day, rules);
  return Math.max(count, member.undoneWeeks.find(({ from }) => from === week.from)?.count ?? 0);
}

function hasSteps(counter: Count, { steps }: RuleBook): boolean {
  return steps.some((step) => step.counter === counter);
}

/** The climbs of the counts that have steps, from the furthest that any of `before` was paid. */
export function countClimbs(before: readonly Member[], after: Member, day: Day, rules: RuleBook): Climb[] {
  const climbs: Climb[] = [];
  for (const counter of COUNTS) {
    if (!hasSteps(counter, rules)) continue;
    const had = before.reduce((most, member) => Math.max(most, paidThrough(member, counter, day, rules)), 0);
    const has = Math.max(had, countOn(after, counter, day, rules));
    climbs.push({ counter, within: scopeOf(counter, day, rules), had: [had], has: [has] });
  }
  return climbs;
}

/** How far each of the member's streaks has come. An undo takes back no step, so it shortens none. */
export function reachesOf(member: Member, rules: RuleBook): number[] {
  const ended = runsOf(member, rules).slice(0, -1);
  return [...ended.map((run) => run.length), Math.max(member.streak, member.undoneStreak)];
}

/** An older week can no longer be filled without staff's help. */
const MAX_UNDONE_WEEKS = 60;

/** Notes how far the counters had come, before a day is undone. */
export function keepPaid(member: Member, day: Day, rules: RuleBook): Member {
  const { from } = weekOf(day, rules);
  const paid = (counter: Counter): number => paidThrough(member, counter, day, rules);
  const otherWeeks = member.undoneWeeks.filter((week) => week.from !== from);
  return amend(member, {
    undoneStreak: paid('streak'),
    undoneTotal: paid('total'),
    undoneWeeks: [...otherWeeks, { from, count: paid('week') }].slice(-MAX_UNDONE_WEEKS),
    months: withMonth(member.months, { ...bitmapOf(member.months, monthOf(day)), paidDays: paid('month') }),
  });
}

/** Drops what `keepPaid` noted, where the count has caught up with it. */
export function dropCaughtUp(member: Member, day: Day, rules: RuleBook): Member {
  if (member.undoneTotal === 0 && member.undoneWeeks.length === 0) return member;
  const week = weekOf(day, rules);
  return amend(member, {
    undoneTotal: member.undoneTotal > member.totalDays ? member.undoneTotal : 0,
    undoneWeeks: member.undoneWeeks.filter(
      ({ from, count }) => from !== week.from || count > countedIn(member, week).length,
    ),
  });
}
