import { amend } from '../amend';
import { refuseBlocked } from '../blocking';
import type { Day } from '../calendar/days';
import type { Entry } from '../facts';
import { todayOf, type Member } from '../member';
import { Refusal } from '../refusal';
import type { RuleBook, RuleContext } from '../rule-book';
import { enterNow } from './expiry';
import { debit, enter, type Entered } from './points';

export function changePoints(member: Member, amount: number, reason: string, context: RuleContext): Entered {
  if (amount < 0) refuseBlocked(member);
  const entry = { day: todayOf(member, context.now, context.rules), points: amount, reason };
  return amount < 0
    ? enter(member, { ...entry, kind: 'spend' })
    : enterNow(member, { ...entry, kind: 'grant' }, context);
}

export interface Purchase {
  readonly payWith: NonNullable<Entry['payWith']>;
  /** The price that the member was shown. */
  readonly price?: number;
  readonly reason?: string;
}

/** Who pays no points may have been shown the list price, or 0. */
export function priceToPay(listed: number, { payWith, price: shown = listed }: Purchase): number {
  const price = payWith === 'points' ? listed : 0;
  if (shown !== listed && shown !== price)
    throw new Refusal('price_changed', `The price is ${listed}, not ${shown}.`, { price: listed });
  return price;
}

export function addFreeze(member: Member, purchase: Purchase, today: Day, rules: RuleBook): Entered {
  const isFree = purchase.payWith === 'free';
  const { max, price } = rules.freezes;
  if (!isFree) refuseBlocked(member);
  if (!isFree && today > (rules.endsOn ?? today)) {
    throw new Refusal('program_closed', 'The program has ended, so a freeze would protect nothing.');
  }
  if (member.freezes >= max) {
    throw new Refusal('freeze_limit', max === 0 ? 'The program has no freezes.' : `A member may hold ${max} freezes.`, {
      max,
    });
  }
  return enter(amend(member, { freezes: member.freezes + 1 }), {
    kind: 'freeze',
    day: today,
    points: debit(priceToPay(price, purchase)),
    payWith: purchase.payWith,
  });
}

export function giveMakeUpCards(member: Member, count: number, today: Day): Entered {
  return enter(amend(member, { makeUpCards: member.makeUpCards + count }), {
    kind: 'make_up_cards',
    day: today,
    points: 0,
    count,
  });
}
