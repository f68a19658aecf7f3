import { amend } from './amend';
import { refuseBlocked } from './blocking';
import { formatDay, monthOf, type Day } from './calendar/days';
import { refuseOutside } from './check-in';
import { andThen, type Outcome } from './facts';
import { holds } from './history';
import { todayOf, type Member } from './member';
import { debit, enter, type Entered } from './points/points';
import { priceToPay, type Purchase } from './points/purchases';
import { NeedsHistory, Refusal } from './refusal';
import { credit } from './rewards/credit';
import type { RuleBook, RuleContext } from './rule-book';
import { daysToRepair } from './streak/endings';
import { stateOn } from './streak/states';

export interface Quote {
  readonly days: readonly Day[];
  readonly price: number;
  readonly streak: number;
}

/** Makes up all of the days, oldest first, or none. The member is settled. */
export function makeUp(
  member: Member,
  days: readonly [Day, ...Day[]],
  purchase: Purchase,
  context: RuleContext,
): Entered {
  const { now, rules } = context;
  const { payWith, reason } = purchase;
  const today = todayOf(member, now, rules);
  if (payWith !== 'free') refuseBlocked(member);
  for (const day of days) {
    refuseOutside(day, rules);
    if (!holds(member, monthOf(day))) throw new NeedsHistory();
    const state = stateOn(member, day, today, rules);
    if (state !== 'missed')
      throw new Refusal('day_not_missed', `${formatDay(day)} is ${state}, not missed.`, { day: formatDay(day), state });
    if (payWith !== 'free') refuseOld(day, today, rules);
  }
  const allowed = payWith === 'free' ? member : takeFromQuota(member, days.length, today, rules);

  const points = debit(priceToPay(rules.makeUp.price * days.length, purchase));
  const range = days.length > 1 ? { from: days[0], to: days.at(-1), count: days.length } : {};
  const payer = payWith === 'card' ? takeCards(allowed, days.length) : allowed;
  const paid = enter(payer, { kind: 'make_up', day: days[0], points, payWith, reason, ...range });

  const options = { state: 'made_up', multiplier: rules.makeUp.paysDaily ? 1 : null, inOutage: false } as const;
  const filled = days.reduce<Outcome>(
    (done, day) => andThen(done, (next) => credit(next, day, options, context)),
    paid,
  );
  return { ...filled, entry: paid.entry };
}

/** Makes up every day between the last ended streak and now. */
export function repair(member: Member, purchase: Purchase, context: RuleContext): Entered {
  const [first, ...rest] = daysToRepair(member, todayOf(member, context.now, context.rules), context.rules);
  if (first === undefined) throw new Refusal('nothing_to_repair', 'No day has been missed since a streak.');
  return makeUp(member, [first, ...rest], purchase, context);
}

/** Refused as the repair would be, whatever the member's balance. */
export function quoteRepair(member: Member, context: RuleContext): Quote {
  const { now, rules } = context;
  const { streak } = repair(amend(member, { stockLeft: rules.stock }), { payWith: 'external' }, context).member;
  const days = daysToRepair(member, todayOf(member, now, rules), rules);
  return { days, price: rules.makeUp.price * days.length, streak };
}

/** A move west can bring back the month before, which must not bring a new quota. */
function quotaOf({ makeUps }: Member, today: Day): NonNullable<Member['makeUps']> {
  return makeUps && makeUps.month >= monthOf(today) ? makeUps : { month: monthOf(today), count: 0 };
}

export function makeUpsLeft(member: Member, today: Day, rules: RuleBook): number {
  return Math.max(0, rules.makeUp.maxPerMonth - quotaOf(member, today).count);
}

function refuseOld(day: Day, today: Day, { makeUp: { windowDays } }: RuleBook): void {
  if (today - day > windowDays)
    throw new Refusal('too_late', `Only the last ${windowDays} days can be made up.`, { days: windowDays });
}

function takeFromQuota(member: Member, wanted: number, today: Day, rules: RuleBook): Member {
  const [{ maxPerMonth }, left] = [rules.makeUp, makeUpsLeft(member, today, rules)];
  if (maxPerMonth === 0) throw new Refusal('make_up_limit', 'The program has no make-ups.', { max: 0 });
  if (wanted > left) {
    throw new Refusal(
      'make_up_limit',
      `A member may make up ${maxPerMonth} days a month. This takes ${wanted}, and ${left} are left.`,
      { max: maxPerMonth, needed: wanted, left },
    );
  }
  const { month, count } = quotaOf(member, today);
  return amend(member, { makeUps: { month, count: count + wanted } });
}

function takeCards(member: Member, count: number): Member {
  const { makeUpCards } = member;
  if (makeUpCards < count)
    throw new Refusal('no_card', `This takes ${count} make-up cards, and the member has ${makeUpCards}.`, {
      needed: count,
      held: makeUpCards,
    });
  return amend(member, { makeUpCards: makeUpCards - count });
}
