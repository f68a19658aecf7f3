import { amend } from './amend';
import type { Calendar } from './calendar/calendar';
import {
  addDays,
  addMonths,
  earlier,
  firstDayOf,
  monthOf,
  span,
  type Day,
  type DayRange,
  type Month,
} from './calendar/days';
import { bitmapOf, countWithin, daysIn, isCounted, isPlain } from './calendar/month-bitmap';
import { isDaily, periodOf } from './calendar/periods';
import type { Member } from './member';
import { NeedsHistory } from './refusal';

/** A week reaches this far back into the month before. */
export const TAIL_DAYS = 6;
/** By this day of a month, its first week is over in every zone. */
const TAIL_KEPT_DAYS = 9;

export function holds(member: Member, month: Month): boolean {
  return member.heldFrom === null || month >= member.heldFrom;
}

/** Undefined where only the whole history can tell. */
export function knownToCount(member: Member, day: Day): boolean | undefined {
  const { firstDay, lastDay, heldFrom, tail, months } = member;
  if (heldFrom === null || monthOf(day) >= heldFrom) return isCounted(months, day);
  if (day === lastDay || isCounted(months, day)) return true;
  if (firstDay === null || lastDay === null || day < firstDay || day > lastDay) return false;
  const back = firstDayOf(heldFrom) - day;
  return tail === null || back > TAIL_DAYS ? undefined : (tail & (1 << (back - 1))) !== 0;
}

/** The days of a range that count, oldest first. */
export function countedIn(member: Member, { from, to }: DayRange): Day[] {
  return span(from, to).filter((day) => {
    const counts = knownToCount(member, day);
    if (counts === undefined) throw new NeedsHistory();
    return counts;
  });
}

/** How many days of a range count. Undefined where that takes a month which the member no longer holds. */
export function knownCountIn(member: Member, range: DayRange): number | undefined {
  let [count, { from }] = [0, range];
  for (; from <= range.to && !holds(member, monthOf(from)); from = addDays(from, 1)) {
    const counts = knownToCount(member, from);
    if (counts === undefined) return undefined;
    if (counts) count++;
  }
  return from > range.to ? count : count + countWithin(member.months, { from, to: range.to });
}

/** The tail as it is to be kept once this day is the member's latest. */
export function tailAfter({ heldFrom, tail }: Member, lastDay: Day): number | null {
  return heldFrom !== null && lastDay < firstDayOf(heldFrom) + TAIL_KEPT_DAYS ? tail : null;
}

function tailBefore(member: Member, month: Month): number | null {
  const days = span(addDays(firstDayOf(month), -TAIL_DAYS), addDays(firstDayOf(month), -1));
  return tailAfter(
    amend(member, {
      heldFrom: month,
      tail: days.reduce((bits, day) => bits * 2 + Number(isCounted(member.months, day)), 0),
    }),
    member.lastDay ?? member.settledThrough,
  );
}

/** Whether a list of the days that count tells all that happened in a month. */
function isToldByItsDays({ months, excuses, undone }: Member, month: Month): boolean {
  const isWithin = (day: Day): boolean => monthOf(day) === month;
  return isPlain(bitmapOf(months, month)) && !undone.some(isWithin) && !excuses.some(({ to }) => isWithin(to));
}

/**
 * Forgets the history before a month, except what settling the open days still needs. The month before stays if the
 * day bitmaps could not bring it back, since MySQL may yet lose it.
 */
export function forgetBefore(member: Member, firstOpen: Month, calendar: Calendar): Member {
  const lastClosed = addMonths(firstOpen, -1);
  const month = isToldByItsDays(member, lastClosed) ? firstOpen : lastClosed;
  const firstOpenDay = periodOf(addDays(member.settledThrough, 1), calendar).from;
  const needsDays = isDaily(calendar) ? (member.lastDay ?? firstOpenDay) > firstOpenDay : member.streak > 0;
  const heldFrom = needsDays ? earlier(month, monthOf(firstOpenDay)) : month;
  const keptFrom = member.streak > 0 ? earlier(firstDayOf(heldFrom), firstOpenDay) : firstDayOf(heldFrom);
  const months = member.months.filter((bitmap) => bitmap.month >= heldFrom);
  const excuses = member.excuses.filter((range) => range.to >= keptFrom);
  const undone = member.undone.filter((day) => day >= keptFrom);

  const forgets =
    months.length < member.months.length ||
    excuses.length < member.excuses.length ||
    undone.length < member.undone.length;
  if (!forgets) return member;
  const shorter = amend(member, { months, excuses, undone });
  return holds(member, addMonths(heldFrom, -1))
    ? amend(shorter, { heldFrom, tail: tailBefore(member, heldFrom) })
    : shorter;
}

/** The days that count, oldest first, as far as the member holds them. */
export function countedDaysOf({ months }: Member): Day[] {
  return daysOf(months, 'counted');
}

export function frozenDaysOf({ months }: Member): Day[] {
  return daysOf(months, 'frozen');
}

/** A late check-in comes here a dozen times, and `flatMap` takes several times as long. */
function daysOf(months: Member['months'], bits: 'counted' | 'frozen'): Day[] {
  const days: Day[] = [];
  for (const bitmap of months) days.push(...daysIn(bitmap.month, bitmap[bits]));
  return days;
}
