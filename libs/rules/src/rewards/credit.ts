import { addDays, later, monthOf, type Day } from '../calendar/days';
import { recordedOn, withRecorded } from '../calendar/month-bitmap';
import { dailyKey, type Entry, type Fact, type Outcome, type Reward } from '../facts';
import { holds, longestOf, type Member } from '../member';
import { newLot } from '../points/expiry';
import { joinLots } from '../points/lots';
import type { RuleBook, RuleContext } from '../rule-book';
import { recount, restoration, runsOf } from '../streak/recount';
import { asLastReward, rewardIn } from './day-reward';
import { itemsFor, passesBetween, reachesOf, type Passes } from './items';
import { bonusesFor, cycleIndex, multiply, pointsOf, rewardFor } from './rewards';

export interface CreditOptions {
  readonly state: 'checked' | 'made_up';
  /** Null: the day pays no daily reward. */
  readonly multiplier: number | null;
  readonly inOutage: boolean;
}

interface Counted {
  readonly member: Member;
  /** The streak that the day itself has. */
  readonly streak: number;
  readonly earnsFreeze: boolean;
  /** Null if it brings no item, and leaves none ahead. */
  readonly passes: Passes | null;
}

/** Makes a day count that did not, and pays for it. The member is settled. */
export function credit(
  before: Member,
  day: Day,
  options: CreditOptions,
  context: RuleContext,
): Outcome & { reward: Reward } {
  const { rules } = context;
  const isNextDay = day === addDays(before.settledThrough, 1) && day > (before.lastDay ?? -Infinity);
  const count = isNextDay && holds(before, monthOf(day)) ? extend : fill;
  const { member, streak, earnsFreeze, passes } = count(before, day, options.state, rules);

  const { items, ahead } = passes ? itemsFor(member, passes, rules) : { items: [], ahead: member.itemsAhead };
  const entries = [
    ...dailyFor(before, day, streak, items, options, context),
    ...bonusesFor(before, member, [monthOf(day)], day, rules),
  ];
  const reward = rewardIn(entries);

  // The usual daily reward is stored with its day, and takes no row in the ledger.
  const plain = entries.find((entry) => entry.key === dailyKey(day, 0) && entry.item === undefined);
  const madeUp = options.state === 'made_up';
  const facts: Fact[] = [
    { type: 'counted', day, madeUp, streak, daily: plain?.points ?? null, multiplier: plain?.multiplier },
  ];
  for (const entry of entries) if (entry !== plain) facts.push({ type: 'entry', entry });

  const getsFreeze = earnsFreeze && member.freezes < rules.freezes.max;
  if (getsFreeze) facts.push({ type: 'freeze.earned', day, streak: member.streak });

  if (count === fill) facts.push(...restoration(runsOf(before, rules), runsOf(member, rules), day));
  const { lastPaid, lastParts } = day === member.lastDay ? asLastReward(reward) : member;
  return {
    member: {
      ...member,
      points: member.points + reward.points,
      lots: joinLots(member.lots, newLot(reward.points, context)),
      lastPaid,
      lastParts,
      freezes: member.freezes + Number(getsFreeze),
      paidStreak: Math.max(member.paidStreak, longestOf(member)),
      itemsAhead: ahead,
    },
    facts,
    reward,
  };
}

/** The everyday case, which needs no history: the day adds to the end of the streak. */
function extend(member: Member, day: Day, state: CreditOptions['state'], rules: RuleBook): Counted {
  const { earnEvery } = rules.freezes;
  const streak = member.streak + 1;
  const isFurther = streak > member.undoneStreak;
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
      months: withRecorded(member.months, day, state),
    },
    streak,
    earnsFreeze: isFurther && earnEvery !== null && streak % earnEvery === 0,
    passes: isFurther && rewardFor(streak, rules).item !== undefined ? new Map([[cycleIndex(streak, rules), 1]]) : null,
  };
}

/** Any other day, which may join two streaks. */
function fill(before: Member, day: Day, state: CreditOptions['state'], rules: RuleBook): Counted {
  const freezes = before.freezes + Number(recordedOn(before.months, day) === 'frozen');
  // The days before a new streak's first have nothing to protect, even those that are still open.
  const settledThrough = before.streak === 0 ? later(before.settledThrough, day) : before.settledThrough;
  const member = recount(
    { ...before, freezes, settledThrough, months: withRecorded(before.months, day, state) },
    rules,
  );
  const run = runsOf(member, rules).find((days) => days.includes(day)) ?? [];
  const streak = run.indexOf(day) + 1;

  const [had, has] = [reachesOf(before, rules), reachesOf(member, rules)];
  if (before.undone.includes(day)) {
    // The streak that led up to this day had reached it once, even if it has ended since.
    const leading = runsOf(before, rules).findIndex((days) => days.at(-1) === run[streak - 2]);
    if (leading < 0) had.push(Number(streak === 1));
    else had[leading] = Math.max(had[leading] ?? 0, streak);
  }
  const earnsFreeze = freezeSteps(has, rules) > freezeSteps(had, rules);
  return { member, streak, earnsFreeze, passes: passesBetween(had, has, rules) };
}

/** How often streaks have come to a length that earns a freeze. */
function freezeSteps(reaches: readonly number[], { freezes: { earnEvery } }: RuleBook): number {
  return reaches.reduce((steps, reach) => steps + Math.floor(reach / (earnEvery ?? Infinity)), 0);
}

/** The day's own item comes with its daily reward, and each other that is owed in an entry of its own. */
function dailyFor(
  before: Member,
  day: Day,
  streak: number,
  items: readonly string[],
  options: CreditOptions,
  context: RuleContext,
): Entry[] {
  const alone = (item: string): Entry => ({ kind: 'item', day, points: 0, item });
  if (options.multiplier === null) return items.map(alone);
  const reward = rewardFor(streak, context.rules);
  const points = multiply(pointsOf(reward, day, context), options.multiplier);
  const undos = before.undone.filter((undone) => undone === day).length;
  const own = items.findIndex((item) => item === reward.item);
  const multiplier = options.multiplier === 1 ? undefined : options.multiplier;
  const entries: Entry[] = [{ key: dailyKey(day, undos), kind: 'daily', day, points, item: items[own], multiplier }];

  const extra = options.inOutage ? multiply(points, context.rules.outageMultiplier) - points : 0;
  if (extra > 0) entries.push({ key: `outage:${day}:${undos}`, kind: 'outage', day, points: extra });
  for (const [index, item] of items.entries()) if (index !== own) entries.push(alone(item));
  return entries;
}
