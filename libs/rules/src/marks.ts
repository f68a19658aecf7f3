import { addDays, firstDayOf, monthOf, type Day, type Month } from './days';

/** A member's month. In each bitmap the lowest bit is day 1. */
export interface MonthMarks {
  readonly month: Month;
  /** Checked or made up. */
  readonly counted: number;
  readonly madeUp: number;
  readonly frozen: number;
  /** The count up to which monthly bonuses are paid, where an undo left it above the month's count. */
  readonly paidDays: number;
}

export type Mark = 'checked' | 'made_up' | 'frozen';

export function bitOf(day: Day): number {
  return 1 << (day - firstDayOf(monthOf(day)));
}

export function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** The days whose bits are set, oldest first. */
export function daysIn(month: Month, bits: number): Day[] {
  const first = firstDayOf(month);
  const days: Day[] = [];
  for (let rest = bits; rest !== 0; rest &= rest - 1) days.push(addDays(first, 31 - Math.clz32(rest & -rest)));
  return days;
}

export function marksOf(months: readonly MonthMarks[], month: Month): MonthMarks {
  // A plain loop from the latest month, since every request comes here a dozen times.
  for (let index = months.length - 1; index >= 0; index--) {
    const marks = months[index];
    if (marks?.month === month) return marks;
  }
  return { month, counted: 0, madeUp: 0, frozen: 0, paidDays: 0 };
}

export function countOf(months: readonly MonthMarks[], month: Month): number {
  return countBits(marksOf(months, month).counted);
}

export function markOn(months: readonly MonthMarks[], day: Day): Mark | null {
  const { counted, madeUp, frozen } = marksOf(months, monthOf(day));
  const bit = bitOf(day);
  if (counted & bit) return madeUp & bit ? 'made_up' : 'checked';
  return frozen & bit ? 'frozen' : null;
}

export function isCounted(months: readonly MonthMarks[], day: Day): boolean {
  return (marksOf(months, monthOf(day)).counted & bitOf(day)) !== 0;
}

export function withMonth(months: readonly MonthMarks[], marks: MonthMarks): MonthMarks[] {
  const others = months.filter(({ month }) => month !== marks.month);
  const next = others.findIndex(({ month }) => month > marks.month);
  others.splice(next < 0 ? others.length : next, 0, marks);
  return others;
}

export function withMark(months: readonly MonthMarks[], day: Day, mark: Mark | null): MonthMarks[] {
  const marks = marksOf(months, monthOf(day));
  const bit = bitOf(day);
  const put = (bits: number, on: boolean): number => (on ? bits | bit : bits & ~bit);
  return withMonth(months, {
    month: marks.month,
    counted: put(marks.counted, mark === 'checked' || mark === 'made_up'),
    madeUp: put(marks.madeUp, mark === 'made_up'),
    frozen: put(marks.frozen, mark === 'frozen'),
    paidDays: marks.paidDays,
  });
}

/** Everything that either of two copies of a month knows. */
export function mergeMarks(a: MonthMarks, b: MonthMarks): MonthMarks {
  const counted = a.counted | b.counted;
  return {
    month: a.month,
    counted,
    madeUp: a.madeUp | b.madeUp,
    frozen: (a.frozen | b.frozen) & ~counted,
    paidDays: Math.max(a.paidDays, b.paidDays),
  };
}
