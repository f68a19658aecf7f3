import { dayAt, type Calendar, type Zone } from './calendar/calendar';
import type { Day, DayRange, Month } from './calendar/days';
import type { MonthBitmap } from './calendar/month-bitmap';
import type { RewardPart } from './facts';
import type { Lot } from './points/lots';

/** What an import told of a member without naming the days. */
export interface Carried {
  /** How many days up to `through` count beyond the recorded ones. */
  readonly days: number;
  readonly through: Day;
  readonly longest: number;
}

export interface Member {
  /** The edition of the calendar under which the member was last settled. */
  readonly edition: number;
  readonly zone: Zone;
  /** The zones that the member had when the calendar changed, each with the edition under which they left it. */
  readonly formerZones: readonly { readonly zone: Zone; readonly leftUnder: number }[];
  /** The instant of the last move, for as long as it holds up the next. */
  readonly movedAt: number | null;
  /** The first and the latest day that count. */
  readonly firstDay: Day | null;
  readonly lastDay: Day | null;
  /** Every day up to this one has its state. */
  readonly settledThrough: Day;
  readonly streak: number;
  /** The longest of the streaks that have ended. */
  readonly longestEnded: number;
  readonly totalDays: number;
  readonly carried: Carried | null;
  readonly points: number;
  /** The points by their expiry, soonest first. Empty where points do not expire. */
  readonly lots: readonly Lot[];
  /** The month of whose expiry the member has been warned. */
  readonly warnedOf: Month | null;
  /** What `lastDay` paid. */
  readonly lastPaid: number;
  /** The parts of that. Null where only the ledger can tell, as for an item. */
  readonly lastParts: readonly RewardPart[] | null;
  readonly freezes: number;
  readonly makeUpCards: number;
  /** Milestones up to this streak never pay again. */
  readonly paidStreak: number;
  /** How far the current streak had come before an undo. What it earned up to there is not given again. */
  readonly undoneStreak: number;
  /** The same for the total and for weeks, where an undo has left the count lower. A month's is in its bitmap. */
  readonly undoneTotal: number;
  readonly undoneWeeks: readonly { readonly from: Day; readonly count: number }[];
  /** The ids of steps that gave more often than the history passes them, once for each time. `~id` is a draw that is owed. */
  readonly stepsAhead: readonly number[];
  /** The minute of the day at which the member wants a reminder. */
  readonly reminder: number | 'program' | 'none';
  /** Whether the reminder for the next day to check in has gone out. */
  readonly reminded: boolean;
  /** The instant of the last move that excused days. */
  readonly excusedMoveAt: number | null;
  readonly makeUps: { readonly month: Month; readonly count: number } | null;
  /** The instant since which the member is blocked. */
  readonly blockedAt: number | null;
  /** The three lists below are complete from this month on. Null: they are the whole history. */
  readonly heldFrom: Month | null;
  /** Which of the six days before that month count, the latest in the lowest bit, for as long as a week needs them. */
  readonly tail: number | null;
  /** Oldest first. */
  readonly months: readonly MonthBitmap[];
  readonly excuses: readonly DayRange[];
  /** One element for each undo. */
  readonly undone: readonly Day[];
  /** What is left of each item that has a stock. It is never stored: whoever can tell lends it for one change. */
  readonly stockLeft: ReadonlyMap<string, number> | null;
}

export const NEW_MEMBER: Member = {
  edition: 0,
  zone: null,
  formerZones: [],
  movedAt: null,
  firstDay: null,
  lastDay: null,
  settledThrough: 0 as Day,
  streak: 0,
  longestEnded: 0,
  totalDays: 0,
  carried: null,
  points: 0,
  lots: [],
  warnedOf: null,
  lastPaid: 0,
  lastParts: [],
  freezes: 0,
  makeUpCards: 0,
  paidStreak: 0,
  undoneStreak: 0,
  undoneTotal: 0,
  undoneWeeks: [],
  stepsAhead: [],
  reminder: 'program',
  reminded: false,
  excusedMoveAt: null,
  makeUps: null,
  blockedAt: null,
  heldFrom: null,
  tail: null,
  months: [],
  excuses: [],
  undone: [],
  stockLeft: null,
};

export function zoneOf(member: Member, calendar: Calendar): string {
  return member.zone ?? calendar.timeZone;
}

export function todayOf(member: Member, now: number, calendar: Calendar): Day {
  return dayAt(now, member.zone, calendar);
}

/** The edition under which the member was last settled. What is derived from a stored member goes by it. */
export function calendarOf<T extends Calendar>(member: Member, calendar: T): T {
  let own = calendar;
  while (own.former !== null && own.edition > member.edition) own = own.former;
  return own;
}

export function longestOf(member: Member): number {
  return Math.max(member.longestEnded, member.streak);
}

/** How many of the member's days have a date. */
export function recordedDaysOf({ totalDays, carried }: Member): number {
  return totalDays - (carried?.days ?? 0);
}
