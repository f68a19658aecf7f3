import type { Day, Month } from '../calendar/days';
import { bitmapOf, countBits, countOf } from '../calendar/month-bitmap';
import type { Entry } from '../facts';
import { longestOf, type Member } from '../member';
import type { Bonus, CycleEntry, RuleBook, RuleContext } from '../rule-book';

/** Where a streak of at least 1 stands in the cycle, counted from 0. */
export function cycleIndex(streak: number, { cycle, afterCycle }: RuleBook): number {
  return afterCycle === 'restart' ? (streak - 1) % cycle.length : Math.min(streak, cycle.length) - 1;
}

export function rewardFor(streak: number, rules: RuleBook): CycleEntry {
  return rules.cycle[cycleIndex(streak, rules)] ?? { points: 0 };
}

export function pointsOf(entry: CycleEntry, day: Day, { rules, userId }: RuleContext): number {
  return 'points' in entry
    ? entry.points
    : entry.min + Math.floor(rules.draw(userId, day) * (entry.max - entry.min + 1));
}

/** Works in hundredths, because 100 × 1.15 is 114.99… in binary fractions. */
export function multiply(points: number, multiplier: number): number {
  return Math.floor((points * Math.round(multiplier * 100)) / 100);
}

/** The milestones, and the bonuses of these months, that a change has brought within reach. They are entered on `day`. */
export function bonusesFor(
  before: Member,
  after: Member,
  months: readonly Month[],
  day: Day,
  rules: RuleBook,
): Entry[] {
  const entries: Entry[] = [];
  const pay = (kind: 'milestone' | 'monthly', key: string, { points, item }: Bonus): void => {
    entries.push({ key, kind, day, points, item });
  };
  for (const bonus of rules.milestones) {
    if (bonus.reach > before.paidStreak && bonus.reach <= longestOf(after)) {
      pay('milestone', `milestone:${bonus.reach}`, bonus);
    }
  }
  for (const bonus of rules.monthly) {
    for (const month of months) {
      if (bonus.reach > paidDaysIn(before, month) && bonus.reach <= countOf(after.months, month)) {
        pay('monthly', `monthly:${month}:${bonus.reach}`, bonus);
      }
    }
  }
  return entries;
}

/** The count up to which a month's bonuses are paid. */
export function paidDaysIn({ months }: Member, month: Month): number {
  const { counted, paidDays } = bitmapOf(months, month);
  return Math.max(countBits(counted), paidDays);
}
