import { weekdayOf, type Day } from '../calendar/days';
import type { Boost, CycleEntry, RuleBook } from '../rule-book';

/** The list that pays a day, and the day's place in it, counted from 0. */
export interface Position {
  readonly entries: readonly CycleEntry[];
  readonly index: number;
}

/** `total` and `count` include the day. `count` is the value of the counter that the cycle goes by. */
export function positionOf(total: number, count: number, { newcomer, cycle, afterCycle }: RuleBook): Position {
  if (total <= newcomer.length) return { entries: newcomer, index: total - 1 };
  return {
    entries: cycle,
    index: afterCycle === 'restart' ? (count - 1) % cycle.length : Math.min(count, cycle.length) - 1,
  };
}

/** The largest of the boosts that cover a day. */
export function boostOn(day: Day, { boosts }: RuleBook): Boost | undefined {
  let largest: Boost | undefined;
  for (const boost of boosts) {
    const covers =
      day >= (boost.from ?? day) && day <= (boost.to ?? day) && (boost.weekdays?.includes(weekdayOf(day)) ?? true);
    if (covers && boost.multiplier > (largest?.multiplier ?? 0)) largest = boost;
  }
  return largest;
}

/** The caller's multiplier times the day's boost. Each has two decimals, so this has four. */
export function multiplierOn(day: Day, callers: number, rules: RuleBook): number {
  return (Math.round(callers * 100) * Math.round((boostOn(day, rules)?.multiplier ?? 1) * 100)) / 10_000;
}

/** Works in whole numbers, because 100 × 1.15 is 114.99… in binary fractions. */
export function multiply(points: number, multiplier: number): number {
  return multiplier === 1 ? points : Number((BigInt(points) * BigInt(Math.round(multiplier * 10_000))) / 10_000n);
}

/** The least and the most points that an entry can pay. */
export function rangeOf(entry: CycleEntry): { min: number; max: number } {
  const points =
    'oneOf' in entry
      ? entry.oneOf.map((choice) => choice.points)
      : 'min' in entry
        ? [entry.min, entry.max]
        : [entry.points];
  return { min: Math.min(...points), max: Math.max(...points) };
}
