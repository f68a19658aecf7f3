import type { Program } from '@daymark/program';
import { addDays, DAY_MS, daysIn, span, type Day, type Member, type MonthBitmap } from '@daymark/rules';
import { dayBitmapsFrom } from './shard';

/** The counted days that have a day bitmap. */
export function bitmapDays(program: Program, months: readonly MonthBitmap[]): Day[] {
  const from = dayBitmapsFrom(program);
  return months.flatMap(({ month, counted }) => daysIn(month, counted)).filter((day) => day >= from);
}

/** The member's bits that change. If what Redis has is unknown (`before` is null), all of them. */
export function dayBitsToWrite(program: Program, before: Member | null, after: Member): Map<Day, boolean> {
  if (before?.months === after.months) return new Map();
  const counted = new Set(bitmapDays(program, after.months));
  if (before === null) {
    const latestToday = addDays(Math.floor(program.now() / DAY_MS) as Day, 1);
    // A sandbox's clock may have moved on while the change waited.
    const days = [...span(dayBitmapsFrom(program), latestToday), ...counted];
    return new Map(days.map((day) => [day, counted.has(day)]));
  }
  const countedBefore = new Set(bitmapDays(program, before.months));
  const changed = [...countedBefore, ...counted].filter((day) => counted.has(day) !== countedBefore.has(day));
  return new Map(changed.map((day) => [day, counted.has(day)]));
}
