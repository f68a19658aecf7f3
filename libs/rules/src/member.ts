import { dayAt, type Calendar } from './calendar';
import { addDays, earlier, firstDayOf, monthOf, type Day, type DayRange, type Month } from './days';
import type { MonthMarks } from './marks';

export interface Member {
  /** Null while the member follows the program's zone. */
  readonly zone: string | null;
  /** The first and the latest day that count. */
  readonly firstDay: Day | null;
  readonly lastDay: Day | null;
  /** Every day up to this one has its state. */
  readonly settledThrough: Day;
  readonly streak: number;
  /** The longest of the streaks that have ended. */
  readonly longestEnded: number;
  readonly totalDays: number;
  readonly points: number;
  /** What `lastDay` paid. */
  readonly lastPaid: number;
  readonly freezes: number;
  readonly makeUpCards: number;
  /** Milestones up to this streak never pay again. */
  readonly paidStreak: number;
  /** How far the current streak had come before an undo. What it earned up to there is not given again. */
  readonly undoneStreak: number;
  /** Whether the reminder for the next day to check in has gone out. */
  readonly reminded: boolean;
  /** The instant of the last move that excused days. */
  readonly excusedMoveAt: number | null;
  readonly makeUps: { readonly month: Month; readonly count: number } | null;
  /** The three lists below are complete from this month on. Null: they are the whole history. */
  readonly heldFrom: Month | null;
  /** Oldest first. */
  readonly months: readonly MonthMarks[];
  readonly excuses: readonly DayRange[];
  /** One element for each undo. */
  readonly undone: readonly Day[];
}

export const NEW_MEMBER: Member = {
  zone: null,
  firstDay: null,
  lastDay: null,
  settledThrough: 0 as Day,
  streak: 0,
  longestEnded: 0,
  totalDays: 0,
  points: 0,
  lastPaid: 0,
  freezes: 0,
  makeUpCards: 0,
  paidStreak: 0,
  undoneStreak: 0,
  reminded: false,
  excusedMoveAt: null,
  makeUps: null,
  heldFrom: null,
  months: [],
  excuses: [],
  undone: [],
};

export function zoneOf(member: Member, calendar: Calendar): string {
  return member.zone ?? calendar.timeZone;
}

export function todayOf(member: Member, now: number, calendar: Calendar): Day {
  return dayAt(now, zoneOf(member, calendar), calendar);
}

export function longestOf(member: Member): number {
  return Math.max(member.longestEnded, member.streak);
}

export function holds(member: Member, month: Month): boolean {
  return member.heldFrom === null || month >= member.heldFrom;
}

/** Forgets the history before a month, except what settling the open days still needs. */
export function forgetBefore(member: Member, month: Month): Member {
  const firstOpenDay = addDays(member.settledThrough, 1);
  const countsAhead = member.lastDay !== null && member.lastDay > firstOpenDay;
  const heldFrom = countsAhead ? earlier(month, monthOf(firstOpenDay)) : month;
  const keptFrom = member.streak > 0 ? earlier(firstDayOf(heldFrom), firstOpenDay) : firstDayOf(heldFrom);

  const months = member.months.filter((marks) => marks.month >= heldFrom);
  const excuses = member.excuses.filter((range) => range.to >= keptFrom);
  const undone = member.undone.filter((day) => day >= keptFrom);
  const forgets =
    months.length < member.months.length ||
    excuses.length < member.excuses.length ||
    undone.length < member.undone.length;
  if (!forgets) return member;
  return { ...member, heldFrom: holds(member, heldFrom) ? heldFrom : member.heldFrom, months, excuses, undone };
}
