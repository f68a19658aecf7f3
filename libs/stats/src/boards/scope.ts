import { monthColumn } from '@daymark/database';
import type { Program } from '@daymark/program';
import {
  addDays,
  breakDayOf,
  calendarOf,
  dayAt,
  earlier,
  endOf,
  isBlocked,
  MINUTE_MS,
  monthAround,
  monthOf,
  NEW_MEMBER,
  settle,
  weekOf,
  type Calendar,
  type Day,
  type DayRange,
  type Member,
  type Month,
  type RuleBook,
  type UserId,
} from '@daymark/rules';

/** The order is stored in `board_count`. */
export const BOARDS = ['streak', 'month', 'total', 'week'] as const;
export type Board = (typeof BOARDS)[number];

/** The part of a board whose members leave it together: a week, a month, or the streaks that end at one instant. */
export interface Scope {
  readonly board: Board;
  /** The day whose end breaks the streaks, the month as in the tables, the week's first day, or 0. */
  readonly period: number;
  /** In epoch minutes: when that day ends. 0 on the other boards. */
  readonly expiresAt: number;
}

/** A value that a member has for as long as a scope lasts. */
export interface Standing extends Scope {
  readonly value: number;
}

export interface Score {
  readonly userId: UserId;
  readonly value: number;
}

/** A board at one instant. */
export interface View {
  readonly program: Program;
  readonly board: Board;
  readonly now: number;
  /** Today in the program's zone, or its last day once that has passed. */
  readonly day: Day;
  /** The week around that day on the week's board, and else the month. */
  readonly days: DayRange;
}

export const TOTAL_SCOPE: Scope = { board: 'total', period: 0, expiresAt: 0 };

/** The member as the boards see them: a blocked one has nothing. */
export function asRanked(member: Member): Member {
  return isBlocked(member) ? NEW_MEMBER : member;
}

export function monthScope(month: Month): Scope {
  return { board: 'month', period: monthColumn(month), expiresAt: 0 };
}

export function weekScope(firstDay: Day): Scope {
  return { board: 'week', period: firstDay, expiresAt: 0 };
}

/** Whether the board counts the view's `days`. */
export function goesByDays({ board }: View): boolean {
  return board === 'week' || board === 'month';
}

/** The one live scope of a board other than the streaks'. */
export function scopeOf({ board, days }: View): Scope {
  if (board === 'week') return weekScope(days.from);
  return board === 'month' ? monthScope(monthOf(days.from)) : TOTAL_SCOPE;
}

export function viewOf(program: Program, board: Board): View {
  const { rules } = program;
  const now = program.now();
  const today = dayAt(now, null, rules);
  const day = earlier(today, rules.endsOn ?? today);
  return { program, board, now, day, days: board === 'week' ? weekOf(day, rules) : monthAround(day) };
}

/**
 * What a member's streak will be if they do nothing and the program goes on, in order. There is more than one
 * standing only where a day that was checked in a zone further east lies beyond the break, and begins a new streak.
 */
export function streakStandings(member: Member, latest: RuleBook): Standing[] {
  const calendar = calendarOf(member, latest);
  const day = breakDayOf(member, calendar);
  if (day === null) return [];
  const expiresAt = Math.ceil(endOf(day, member.zone, calendar) / MINUTE_MS);
  const standing: Standing = { board: 'streak', period: day, expiresAt, value: member.streak };
  if (day >= (member.lastDay ?? day)) return [standing];
  const broken = settle(member, addDays(day, 1), { ...calendar, endsOn: null }).member;
  return [standing, ...streakStandings(broken, calendar)];
}

/** Such streaks never lapse: they stand still from the last day on. */
export function outlastsProgram({ period }: Scope, { endsOn }: Calendar): boolean {
  return endsOn !== null && period > endsOn;
}

export function isAlive(scope: Scope, now: number, calendar: Calendar): boolean {
  return scope.board !== 'streak' || scope.expiresAt * MINUTE_MS > now || outlastsProgram(scope, calendar);
}

/** Tells the scopes of one view apart. Two days end at one instant only if they are neighbours. */
export function scopeKey({ period, expiresAt }: Scope): number {
  return expiresAt * 2 + (period & 1);
}
