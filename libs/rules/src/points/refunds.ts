import { andThen, sumOf, type Entry } from '../facts';
import { todayOf, type Member } from '../member';
import { Refusal } from '../refusal';
import type { RuleContext } from '../rule-book';
import { carrySince, expirePoints, hasExpired, lotOf } from './expiry';
import { joinLots, splitLots, type Lot } from './lots';
import { debit, enter, type Entered } from './points';

export interface RefundRequest {
  /** The id of the original entry. */
  readonly of: string;
  /** By default all that is left. */
  readonly amount?: number;
  readonly reason: string;
}

/** Gives a spend back, or takes a grant back. `ledger` has at least the earlier refunds and revokes. */
export function refund(
  member: Member,
  original: Entry,
  ledger: readonly Entry[],
  request: RefundRequest,
  context: RuleContext,
): Entered {
  const { of, amount, reason } = request;
  if (original.kind !== 'spend' && original.kind !== 'grant') {
    throw new Refusal('not_refundable', `Only a spend or a grant can be refunded, and this is "${original.kind}".`);
  }
  const done = Math.abs(sumOf(ledger.filter((entry) => entry.of === of)));
  const left = Math.abs(original.points) - done;
  if (left === 0 || (amount ?? left) > left) {
    throw new Refusal('refund_exceeds_entry', `${left} of the entry's ${Math.abs(original.points)} points are left.`, {
      left,
    });
  }
  const entry = { day: todayOf(member, context.now, context.rules), of, reason };
  if (original.kind === 'spend') {
    const points = amount ?? left;
    const lots = lotsToReturn(original, done, points, context);
    return giveBack(member, { ...entry, kind: 'refund', points, lots: lots.length > 0 ? lots : undefined }, context);
  }
  const through = carrySince(original.at ?? 0, original.lots?.[0]?.through ?? null, context.rules);
  if (hasExpired(through, context))
    throw new Refusal('insufficient_points', "The grant's points have expired.", { because: 'expired' });
  // With a balance of 0, asking for all of it gives the refusal that names both figures.
  const points = debit(amount ?? (Math.min(left, member.points) || left));
  return enter(member, { ...entry, kind: 'revoke', points }, through);
}

/** What a spend took last comes back first, so that a part refund leaves the member as a smaller spend would have. */
function lotsToReturn({ lots, at = 0 }: Entry, done: number, points: number, { rules }: RuleContext): readonly Lot[] {
  const spent = lots ? splitLots(splitLots(lots.toReversed(), done).left, points).taken : [{ through: null, points }];
  return joinLots(
    [],
    spent.flatMap((lot) => lotOf(carrySince(at, lot.through, rules), lot.points)),
  );
}

function giveBack(member: Member, entry: Entry, { now, rules }: RuleContext): Entered {
  return { ...andThen(enter(member, entry), (refunded) => expirePoints(refunded, now, rules, now)), entry };
}
