import { refuseBlocked } from './blocking';
import { formatDay, monthOf, type Day } from './calendar/days';
import { refuseOutside } from './check-in';
import { andThen, type Entry } from './facts';
import type { Member } from './member';
import { debit, enter, type Entered } from './points/points';
import { Refusal } from './refusal';
import { credit } from './rewards/credit';
import type { RuleBook, RuleContext } from './rule-book';
import { stateOn } from './streak/states';

type Payment = NonNullable<Entry['payWith']>;

export function makeUp(member: Member, day: Day, payWith: Payment, today: Day, context: RuleContext): Entered {
  const { rules } = context;
  if (payWith !== 'free') refuseBlocked(member);
  refuseOutside(day, rules);
  const state = stateOn(member, day, today, rules);
  if (state !== 'missed') throw new Refusal('day_not_missed', `${formatDay(day)} is ${state}, not missed.`);

  const allowed = payWith === 'free' ? member : takeFromQuota(member, day, today, rules);
  const points = payWith === 'points' ? debit(rules.makeUp.price) : 0;
  const paid = enter(payWith === 'card' ? takeCard(allowed) : allowed, { kind: 'make_up', day, points, payWith });
  const options = { state: 'made_up', multiplier: rules.makeUp.paysDaily ? 1 : null, inOutage: false } as const;
  return { ...andThen(paid, (payer) => credit(payer, day, options, context)), entry: paid.entry };
}

function takeFromQuota(
  member: Member,
  day: Day,
  today: Day,
  { makeUp: { windowDays, maxPerMonth } }: RuleBook,
): Member {
  if (today - day > windowDays) throw new Refusal('too_late', `Only the last ${windowDays} days can be made up.`);
  // A move west can bring back the month before, which must not bring a new quota.
  const { month, count } =
    member.makeUps && member.makeUps.month >= monthOf(today) ? member.makeUps : { month: monthOf(today), count: 0 };
  if (count >= maxPerMonth) {
    const detail =
      maxPerMonth === 0 ? 'The program has no make-ups.' : `A member may make up ${maxPerMonth} days a month.`;
    throw new Refusal('make_up_limit', detail);
  }
  return { ...member, makeUps: { month, count: count + 1 } };
}

function takeCard(member: Member): Member {
  if (member.makeUpCards === 0) throw new Refusal('no_card', 'The member has no make-up card.');
  return { ...member, makeUpCards: member.makeUpCards - 1 };
}
