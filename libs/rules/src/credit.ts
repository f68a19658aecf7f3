import { addDays, later, monthOf, type Day } from './days';
import { dailyKey, type Entry, type Fact, type Outcome, type RewardKind } from './facts';
import { markOn, withMark } from './marks';
import { holds, longestOf, type Member } from './member';
import { recount, runsOf } from './recount';
import { bonusesFor, multiply, pointsOf, rewardFor } from './rewards';
import type { Occasion, RuleBook } from './rule-book';

export interface Terms {
  readonly mark: 'checked' | 'made_up';
  /** Null: the day pays no daily reward. */
  readonly multiplier: number | null;
  readonly inOutage: boolean;
}

export interface RewardPart {
  readonly kind: RewardKind;
  readonly points: number;
  readonly item?: string;
}

export interface Reward {
  readonly points: number;
  readonly parts: readonly RewardPart[];
}

interface Counted {
  readonly member: Member;
  /** The streak that the day itself has. */
  readonly streak: number;
  readonly earnsFreeze: boolean;
}

/** Makes a day count that did not, and pays for it. The member is settled. */
export function credit(before: Member, day: Day, terms: Terms, occasion: Occasion): Outcome & { reward: Reward } {
  const { rules } = occasion;
  const isNextDay = day === addDays(before.settledThrough, 1) && day > (before.lastDay ?? -Infinity);
  const count = isNextDay && holds(before, monthOf(day)) ? extend : fill;
  const { member, streak, earnsFreeze } = count(before, day, terms.mark, rules);

  const entries = [...dailyFor(before, day, streak, terms, occasion), ...bonusesFor(before, member, day, rules)];
  const points = entries.reduce((sum, entry) => sum + entry.points, 0);
  const parts = entries.map(({ kind, points, item }) => ({ kind: kind as RewardKind, points, item }));

  // The usual daily reward is stored with its day, and takes no row in the ledger.
  const plain = entries.find((entry) => entry.key === dailyKey(day, 0) && entry.item === undefined);
  const facts: Fact[] = [
    { type: 'counted', day, madeUp: terms.mark === 'made_up', streak, daily: plain?.points ?? null },
  ];
  for (const entry of entries) if (entry !== plain) facts.push({ type: 'entry', entry });

  const getsFreeze = earnsFreeze && member.freezes < rules.freezes.max;
  if (getsFreeze) facts.push({ type: 'freeze.earned', day, streak: member.streak });

  return {
    member: {
      ...member,
      points: member.points + points,
      lastPaid: day === member.lastDay ? points : member.lastPaid,
      freezes: member.freezes + Number(getsFreeze),
      paidStreak: Math.max(member.paidStreak, longestOf(member)),
    },
    facts,
    reward: { points, parts },
  };
}

/** The everyday case, which needs no history: the day adds to the end of the streak. */
function extend(member: Member, day: Day, mark: Terms['mark'], { freezes: { earnEvery } }: RuleBook): Counted {
  const streak = member.streak + 1;
  return {
    member: {
      ...member,
      firstDay: member.firstDay ?? day,
      lastDay: day,
      settledThrough: day,
      streak,
      totalDays: member.totalDays + 1,
      undoneStreak: member.undoneStreak > streak ? member.undoneStreak : 0,
      reminded: false,
      months: withMark(member.months, day, mark),
    },
    streak,
    earnsFreeze: earnEvery !== null && streak % earnEvery === 0 && streak > member.undoneStreak,
  };
}

/** Any other day, which may join two streaks. */
function fill(before: Member, day: Day, mark: Terms['mark'], rules: RuleBook): Counted {
  const freezes = before.freezes + Number(markOn(before.months, day) === 'frozen');
  // The days before a new streak's first have nothing to protect, even those that are still open.
  const settledThrough = before.streak === 0 ? later(before.settledThrough, day) : before.settledThrough;
  const member = recount({ ...before, freezes, settledThrough, months: withMark(before.months, day, mark) }, rules);
  const run = runsOf(member, rules).find((days) => days.includes(day)) ?? [];
  return { member, streak: run.indexOf(day) + 1, earnsFreeze: freezeSteps(member, rules) > freezeSteps(before, rules) };
}

/** How often the member's streaks have come to a length that earns a freeze. */
function freezeSteps(member: Member, rules: RuleBook): number {
  const ended = runsOf(member, rules).slice(0, -1);
  const lengths = [...ended.map((run) => run.length), Math.max(member.streak, member.undoneStreak)];
  return lengths.reduce((steps, length) => steps + Math.floor(length / (rules.freezes.earnEvery ?? Infinity)), 0);
}

function dailyFor(before: Member, day: Day, streak: number, terms: Terms, occasion: Occasion): Entry[] {
  if (terms.multiplier === null) return [];
  const reward = rewardFor(streak, occasion.rules);
  const points = multiply(pointsOf(reward, day, occasion), terms.multiplier);
  const undos = before.undone.filter((undone) => undone === day).length;
  const wasGiven = undos > 0 || streak === before.undoneStreak;
  const daily: Entry = {
    key: dailyKey(day, undos),
    kind: 'daily',
    day,
    points,
    item: wasGiven ? undefined : reward.item,
  };

  const extra = terms.inOutage ? multiply(points, occasion.rules.outageMultiplier) - points : 0;
  return extra > 0 ? [daily, { key: `outage:${day}:${undos}`, kind: 'outage', day, points: extra }] : [daily];
}
