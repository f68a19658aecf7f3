import { addDays, type Day, type Month } from '../calendar/days';
import {
  bitmapOf,
  bitOf,
  daysIn,
  isCounted,
  mergeBitmaps,
  recordedOn,
  type MonthBitmap,
} from '../calendar/month-bitmap';
import type { Carried, Member } from '../member';
import type { RuleBook } from '../rule-book';
import { recount } from '../streak/recount';

/** One member with the days of two, counted again. Both are settled, and have their whole histories. */
export function joinDays(own: Member, other: Member, rules: RuleBook): Member {
  const {
    zone,
    formerZones,
    movedAt,
    excusedMoveAt,
    settledThrough: ended,
  } = own.firstDay === null && own.zone === null ? other : own;
  const months = [...new Set([...own.months, ...other.months].map(({ month }) => month))]
    .sort((a, b) => a - b)
    .map((month) => joinMonth(own, other, month, ended));
  let settledThrough = ended;
  while (isCounted(months, addDays(settledThrough, 1))) settledThrough = addDays(settledThrough, 1);

  const thawed = [own, other]
    .flatMap((member) => member.months.flatMap(({ month, frozen }) => daysIn(month, frozen)))
    .filter((day) => recordedOn(months, day) !== 'frozen');
  const freezes = Math.max(own.freezes, Math.min(own.freezes + other.freezes + thawed.length, rules.freezes.max));
  return recount(
    {
      ...own,
      ...{ zone, formerZones, movedAt, excusedMoveAt, settledThrough, months, freezes },
      reminded: own.reminded && settledThrough === own.settledThrough,
      excuses: [...own.excuses, ...other.excuses],
      makeUpCards: own.makeUpCards + other.makeUpCards,
      makeUps: joinQuotas(own.makeUps, other.makeUps),
      carried: joinCarried(own.carried, other.carried),
    },
    rules,
  );
}

function joinMonth(own: Member, other: Member, month: Month, ended: Day): MonthBitmap {
  const [a, b] = [bitmapOf(own.months, month), bitmapOf(other.months, month)];
  const checked = (a.counted & ~a.madeUp) | (b.counted & ~b.madeUp);
  const joined = mergeBitmaps(a, b);
  // A zone further east may have spent a freeze on a day that is still open here.
  const frozen = daysIn(month, joined.frozen).reduce((bits, day) => (day <= ended ? bits | bitOf(day) : bits), 0);
  return { ...joined, madeUp: joined.madeUp & ~checked, frozen };
}

function joinQuotas(a: Member['makeUps'], b: Member['makeUps']): Member['makeUps'] {
  if (a === null || b === null) return a ?? b;
  return a.month === b.month ? { month: a.month, count: a.count + b.count } : a.month > b.month ? a : b;
}

/** Days without dates may be the same days, so only the larger number is sure. */
function joinCarried(a: Carried | null, b: Carried | null): Carried | null {
  if (a === null || b === null) return a ?? b;
  return { ...(a.days >= b.days ? a : b), longest: Math.max(a.longest, b.longest) };
}
