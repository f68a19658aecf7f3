import { amend } from '../amend';
import { bitmapOf, mergeBitmaps, type MonthBitmap } from '../calendar/month-bitmap';
import { periodOf } from '../calendar/periods';
import { frozenDaysOf } from '../history';
import type { Carried, Member } from '../member';
import type { RuleBook } from '../rule-book';
import { decidedThrough, refreeze } from '../streak/goal';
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
    .map((month) => joinMonth(bitmapOf(own.months, month), bitmapOf(other.months, month)));
  const settledThrough = decidedThrough({ months, settledThrough: ended }, rules);
  const joined: Member = amend(own, {
    ...{ zone, formerZones, movedAt, excusedMoveAt, settledThrough, months },
    freezes: own.freezes + other.freezes,
    reminded: own.reminded && settledThrough === own.settledThrough,
    reminder: own.reminder === 'program' ? other.reminder : own.reminder,
    excuses: [...own.excuses, ...other.excuses],
    makeUpCards: own.makeUpCards + other.makeUpCards,
    makeUps: joinQuotas(own.makeUps, other.makeUps),
    carried: joinCarried(own.carried, other.carried),
  });

  // A zone further east may have spent a freeze on a period that is still open here.
  const frozen = [own, other].flatMap(frozenDaysOf);
  const settled = frozen.filter((day) => periodOf(day, rules).to <= ended);
  const refrozen = refreeze(joined, settled, rules);
  const freezes = Math.min(refrozen.freezes + frozen.length - settled.length, rules.freezes.max);
  return recount(amend(refrozen, { freezes: Math.max(own.freezes, freezes) }), rules);
}

function joinMonth(a: MonthBitmap, b: MonthBitmap): MonthBitmap {
  const checked = (a.counted & ~a.madeUp) | (b.counted & ~b.madeUp);
  const joined = mergeBitmaps(a, b);
  return { ...joined, madeUp: joined.madeUp & ~checked, frozen: 0 };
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
