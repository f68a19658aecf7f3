import {
  addDays,
  addMonths,
  earlier,
  firstDayOf,
  lastDayOf,
  later,
  monthOf,
  type Day,
  type DayRange,
  type Month,
} from './days';

/** A member's month. In each bitmap the lowest bit is day 1. */
export interface MonthBitmap {
  readonly month: Month;
  /** Checked or made up. */
  readonly counted: number;
  readonly madeUp: number;
  readonly frozen: number;
  /** The count up to which monthly bonuses are paid, where an undo left it above the month's count. */
  readonly paidDays: number;
}

export type Recorded = 'checked' | 'made_up' | 'frozen';

export function bitOf(day: Day): number {
  return 1 << (day - firstDayOf(monthOf(day)));
}

export function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** The earliest of the days whose bits are set. */
export function firstDayIn(month: Month, bits: number): Day {
  return addDays(firstDayOf(month), 31 - Math.clz32(bits & -bits));
}

/** The days whose bits are set, oldest first. */
export function daysIn(month: Month, bits: number): Day[] {
  const first = firstDayOf(month);
  const days: Day[] = [];
  for (let rest = bits; rest !== 0; rest &= rest - 1) days.push(addDays(first, 31 - Math.clz32(rest & -rest)));
  return days;
}

export function bitmapOf(months: readonly MonthBitmap[], month: Month): MonthBitmap {
  // A plain loop from the latest month, since every request comes here a dozen times.
  for (let index = months.length - 1; index >= 0; index--) {
    const bitmap = months[index];
    if (bitmap?.month === month) return bitmap;
  }
  return { month, counted: 0, madeUp: 0, frozen: 0, paidDays: 0 };
}

export function isPlain({ madeUp, frozen, paidDays }: MonthBitmap): boolean {
  return madeUp === 0 && frozen === 0 && paidDays === 0;
}

export function countOf(months: readonly MonthBitmap[], month: Month): number {
  return countBits(bitmapOf(months, month).counted);
}

export function recordedOn(months: readonly MonthBitmap[], day: Day): Recorded | null {
  const { counted, madeUp, frozen } = bitmapOf(months, monthOf(day));
  const bit = bitOf(day);
  if (counted & bit) return madeUp & bit ? 'made_up' : 'checked';
  return frozen & bit ? 'frozen' : null;
}

export function isCounted(months: readonly MonthBitmap[], day: Day): boolean {
  return (bitmapOf(months, monthOf(day)).counted & bitOf(day)) !== 0;
}

export function withMonth(months: readonly MonthBitmap[], bitmap: MonthBitmap): MonthBitmap[] {
  let index = months.length;
  while (index > 0 && (months[index - 1]?.month ?? 0) >= bitmap.month) index--;
  return months.toSpliced(index, Number(months[index]?.month === bitmap.month), bitmap);
}

export function withRecorded(months: readonly MonthBitmap[], day: Day, state: Recorded | null): MonthBitmap[] {
  const bitmap = bitmapOf(months, monthOf(day));
  const bit = bitOf(day);
  const put = (bits: number, on: boolean): number => (on ? bits | bit : bits & ~bit);
  return withMonth(months, {
    month: bitmap.month,
    counted: put(bitmap.counted, state === 'checked' || state === 'made_up'),
    madeUp: put(bitmap.madeUp, state === 'made_up'),
    frozen: put(bitmap.frozen, state === 'frozen'),
    paidDays: bitmap.paidDays,
  });
}

/** Everything that either of two copies of a month knows. */
export function mergeBitmaps(a: MonthBitmap, b: MonthBitmap): MonthBitmap {
  const counted = a.counted | b.counted;
  return {
    month: a.month,
    counted,
    madeUp: a.madeUp | b.madeUp,
    frozen: (a.frozen | b.frozen) & ~counted,
    paidDays: Math.max(a.paidDays, b.paidDays),
  };
}

/** The bits of a month that lie within a range, which must reach into it. */
export function maskOf(month: Month, { from, to }: DayRange): number {
  const first = firstDayOf(month);
  return 2 * (1 << (earlier(to, lastDayOf(month)) - first)) - (1 << (later(from, first) - first));
}

export function countWithin(months: readonly MonthBitmap[], range: DayRange): number {
  let count = 0;
  for (let month = monthOf(range.from), last = monthOf(range.to); month <= last; month = addMonths(month, 1)) {
    count += countBits(bitmapOf(months, month).counted & maskOf(month, range));
  }
  return count;
}

export function mergeMonths(months: readonly MonthBitmap[], more: readonly MonthBitmap[] = []): readonly MonthBitmap[] {
  return more.reduce((all, bitmap) => withMonth(all, mergeBitmaps(bitmap, bitmapOf(all, bitmap.month))), months);
}
