import { amend } from '../amend';
import type { Day } from '../calendar/days';
import { andThen, dailyKey, unchanged, type Entry, type Fact, type Outcome, type Reward } from '../facts';
import { longestOf, type Member } from '../member';
import type { CycleEntry, RuleBook, RuleContext } from '../rule-book';
import { countDay } from '../streak/count-day';
import { countClimbs, countOn, dropCaughtUp, type Climb } from './counters';
import { multiplierOn, multiply, positionOf } from './daily';
import { asLastReward, rewardIn } from './day-reward';
import { hasGoods, pay, payPasses, prizeOf } from './prizes';
import { passesOf, timesPassed, type Pass } from './steps';

export interface CreditOptions {
  readonly state: 'checked' | 'made_up';
  /** Null: the day pays no daily reward. */
  readonly multiplier: number | null;
  readonly inOutage: boolean;
}

/** Makes a day count that did not, and pays for it. The member is settled. */
export function credit(
  before: Member,
  day: Day,
  options: CreditOptions,
  context: RuleContext,
): Outcome & { reward: Reward } {
  const { rules } = context;
  const { member: counted, streak, climb, facts: restored } = countDay(before, day, options.state, rules);
  const count = rules.cycleBy === 'streak' ? streak : countOn(counted, rules.cycleBy, day, rules);
  const { entries, index } = positionOf(counted.totalDays, count, rules);
  const own = entries[index] ?? { points: 0 };

  const climbs = [climb].concat(countClimbs([before], counted, day, rules));
  const { owed, ahead } = passesOf(before, { ofCycle: entries === rules.cycle ? climbs : [], ofOthers: climbs }, rules);
  // The day's own goods come with its daily reward, and any others that are owed in entries of their own.
  const ownPass = options.multiplier === null ? undefined : owed.find(({ step }) => step.id === idOf(own, rules));
  const others = owed.filter((pass) => pass !== ownPass);

  const stepped = ahead.length + counted.stepsAhead.length === 0 ? counted : amend(counted, { stepsAhead: ahead });
  const daily = payDaily(stepped, day, own, ownPass !== undefined, options, context);
  const paid = others.length === 0 ? daily : andThen(daily, (member) => payOthers(member, others, day, context));
  const { member, facts } = andThen(paid, (current) => earnFreeze(current, day, climb, rules));

  const made = facts.filter((fact) => fact.type === 'entry').map(({ entry }) => entry);
  const reward = rewardIn(made);
  // The usual daily reward is stored with its day, and takes no row in the ledger.
  const plain = made.find((entry) => entry.key === dailyKey(day, 0) && !hasGoods(entry));
  const madeUp = options.state === 'made_up';
  const told: Fact[] = [
    {
      type: 'counted',
      day,
      madeUp,
      streak,
      daily: plain?.points ?? null,
      multiplier: plain?.multiplier,
    },
  ];
  const { lastPaid, lastParts } = day === member.lastDay ? asLastReward(reward) : member;
  return {
    member: amend(dropCaughtUp(member, day, rules), {
      lastPaid,
      lastParts,
      paidStreak: Math.max(member.paidStreak, longestOf(member)),
    }),
    facts: told.concat(
      facts.filter((fact) => fact.type !== 'entry' || fact.entry !== plain),
      restored,
    ),
    reward,
  };
}

function idOf(entry: CycleEntry, { steps }: RuleBook): number | undefined {
  return steps.find(({ prize }) => prize === entry)?.id;
}

function payOthers(member: Member, passes: readonly Pass[], day: Day, context: RuleContext): Outcome {
  return payPasses(member, passes, { day }, context, (entry, nth, current) =>
    prizeOf(entry, day, nth, current, context),
  );
}

function payDaily(
  member: Member,
  day: Day,
  entry: CycleEntry,
  withGoods: boolean,
  options: CreditOptions,
  context: RuleContext,
): Outcome {
  if (options.multiplier === null) return unchanged(member);
  const { rules } = context;
  const prize = prizeOf(entry, day, 0, member, context);
  const factor = multiplierOn(day, options.multiplier, rules);
  const points = multiply(prize.points, factor);
  const undos = member.undone.filter((undone) => undone === day).length;
  const daily: Entry = {
    key: dailyKey(day, undos),
    kind: 'daily',
    day,
    points,
    multiplier: factor === 1 ? undefined : factor,
  };
  const paid = pay(member, daily, withGoods ? prize : {}, context);

  const extra = options.inOutage ? multiply(points, rules.outageMultiplier) - points : 0;
  if (extra === 0) return paid;
  return andThen(paid, (rich) =>
    pay(rich, { key: `outage:${day}:${undos}`, kind: 'outage', day, points: extra }, {}, context),
  );
}

function earnFreeze(member: Member, day: Day, { had, has }: Climb, { freezes: { earnEvery, max } }: RuleBook): Outcome {
  if (earnEvery === null || member.freezes >= max) return unchanged(member);
  const step = { first: earnEvery, every: earnEvery };
  if (timesPassed(step, has) <= timesPassed(step, had)) return unchanged(member);
  return {
    member: amend(member, { freezes: member.freezes + 1 }),
    facts: [{ type: 'freeze.earned', day, streak: member.streak }],
  };
}
