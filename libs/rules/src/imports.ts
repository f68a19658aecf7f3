import { amend } from './amend';
import type { Calendar } from './calendar/calendar';
import { decemberOf, earlier, later, type Day, type DayRange, type Month } from './calendar/days';
import { bitmapOf, countBits, daysIn, mergeBitmaps, withMonth, type MonthBitmap } from './calendar/month-bitmap';
import { andThen, entering, sumOf, unchanged, type Entry, type Outcome } from './facts';
import { frozenDaysOf } from './history';
import { longestOf, todayOf, type Member } from './member';
import { expirePoints, lastMonthFor, newLot } from './points/expiry';
import { joinLots, splitLots, type Lot } from './points/lots';
import { enter } from './points/points';
import type { RuleContext } from './rule-book';
import { decidedThrough, refreeze } from './streak/goal';
import { recount, restoration, runsOf } from './streak/recount';
import { isExcused } from './streak/states';

/** Bitmaps, as in `MonthBitmap`. */
export interface ImportedMonth {
  readonly month: Month;
  readonly checked: number;
  readonly madeUp: number;
  readonly frozen: number;
  readonly excused: number;
}

export interface Opening {
  readonly points: number | null;
  readonly freezes: number | null;
  readonly cards: number | null;
  /** When the points expire. Those that it leaves out count as booked now. */
  readonly lots?: readonly Lot[];
}

/** With nothing new, `imported` is 0 and the member is as before. */
export type Imported = Outcome & { readonly imported: number };

/** Adds days that pay nothing. The member is settled, and the months come oldest first. */
export function importDays(member: Member, given: readonly ImportedMonth[], today: Day, calendar: Calendar): Imported {
  let { months } = member;
  let imported = 0;
  for (const { month, checked, madeUp, frozen } of given) {
    const known = bitmapOf(months, month);
    const counted = (checked | madeUp) & ~known.counted;
    const merged = mergeBitmaps(known, { month, counted, madeUp: counted & madeUp & ~checked, frozen, paidDays: 0 });
    const news = countBits(counted | (merged.frozen & ~known.frozen));
    if (news === 0) continue;
    imported += news;
    months = withMonth(months, merged);
  }
  const excusedDays = given
    .flatMap(({ month, excused }) => daysIn(month, excused))
    .filter((day) => !isExcused(member, day, calendar));
  imported += excusedDays.length;
  if (imported === 0) return { ...unchanged(member), imported };

  const settledThrough = decidedThrough(amend(member, { months }), calendar);
  const ranges = rangesOf(excusedDays);
  // Days that were only carried so far are now recorded.
  const carried = member.carried && {
    ...member.carried,
    days: Math.max(0, totalThrough(member, member.carried.through) - countThrough(months, member.carried.through)),
  };
  const joined = amend(member, { months, settledThrough, carried, excuses: [...member.excuses, ...ranges] });
  const after = recount(refreeze(joined, frozenDaysOf(member), calendar), calendar);
  const entries = ranges.map((range): Entry => ({
    kind: 'excuse',
    day: today,
    points: 0,
    reason: 'Imported',
    ...range,
  }));
  return {
    member: amend(after, {
      ...(after.lastDay !== member.lastDay && { lastPaid: 0, lastParts: [] }),
      // The milestones that these days pass count as paid. Monthly bonuses pay only on the day that reaches them.
      paidStreak: Math.max(member.paidStreak, longestOf(after)),
    }),
    facts: [
      ...entering(after, entries).facts,
      ...restoration(runsOf(member, calendar), runsOf(after, calendar), today),
    ],
    imported,
  };
}

/** A member's figures in another system, which kept no days. */
export interface Totals {
  readonly through: Day;
  readonly total: number | null;
  readonly longest: number | null;
}

/** Carries what the figures exceed the recorded days by, without inventing days. Bonuses that they pass count as paid. */
export function carryTotals(member: Member, totals: Totals, calendar: Calendar): Imported {
  const days = Math.max(0, (totals.total ?? 0) - totalThrough(member, totals.through));
  const longest = (totals.longest ?? 0) > longestOf(member) ? totals.longest : null;
  if (days === 0 && longest === null) return { ...unchanged(member), imported: 0 };

  const was = member.carried ?? { days: 0, through: totals.through, longest: 0 };
  const carried = {
    days: was.days + days,
    through: later(was.through, totals.through),
    longest: longest ?? was.longest,
  };
  const after = recount(amend(member, { carried }), calendar);
  return { ...unchanged(amend(after, { paidStreak: Math.max(member.paidStreak, longestOf(after)) })), imported: 1 };
}

function countThrough(months: readonly MonthBitmap[], last: Day): number {
  return months.flatMap(({ month, counted }) => daysIn(month, counted)).filter((day) => day <= last).length;
}

function totalThrough({ months, carried }: Member, last: Day): number {
  return countThrough(months, last) + (carried?.days ?? 0);
}

function rangesOf(days: readonly Day[]): DayRange[] {
  const ranges: { from: Day; to: Day }[] = [];
  for (const day of days) {
    const last = ranges.at(-1);
    if (last?.to === day - 1) last.to = day;
    else ranges.push({ from: day, to: day });
  }
  return ranges;
}

/**
 * Adds an opening balance to what the member has earned here. A later file replaces it: only the difference is
 * entered, as far as the balance allows. Freezes and cards come with the first.
 */
export function importOpening(
  member: Member,
  opening: Opening,
  openings: readonly Entry[],
  context: RuleContext,
): Imported {
  const opened = sumOf(openings);
  const points = Math.max((opening.points ?? opened) - opened, 0 - member.points);
  const [freezes, cards] = openings.length === 0 ? [opening.freezes ?? 0, opening.cards ?? 0] : [0, 0];
  if (points === 0 && freezes === 0 && cards === 0) return { ...unchanged(member), imported: 0 };
  const holder = amend(member, { freezes: member.freezes + freezes, makeUpCards: member.makeUpCards + cards });
  const day = todayOf(member, context.now, context.rules);
  const { now, rules } = context;
  const lots = lotsOf(openings.length === 0 ? (opening.lots ?? []) : [], Math.max(points, 0), context);
  const entered = enter(holder, { kind: 'opening', day, points, lots: lots.length > 0 ? lots : undefined });
  return { ...andThen(entered, (rich) => expirePoints(rich, now, rules, now)), imported: 1 };
}

/** A file's months move to the next on which this program lets points expire, and to none beyond its longest rule. */
function lotsOf(given: readonly Lot[], points: number, context: RuleContext): readonly Lot[] {
  const { expire } = context.rules;
  if (expire === null) return [];
  const latest = lastMonthFor(context.now, { ...context.rules, expire: { endOf: 'year', after: 10 } });
  const dated = splitLots(given, points).taken.map(({ through, points: share }) => ({
    through: earlier(expire.endOf === 'year' ? decemberOf(through) : through, latest ?? through),
    points: share,
  }));
  return joinLots([], [...dated, ...newLot(points - sumOf(dated), context)]);
}
