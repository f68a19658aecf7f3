import { refuseBlocked } from '../blocking';
import type { Day, Month, UserId } from '../calendar/days';
import { bitmapOf, recordedOn } from '../calendar/month-bitmap';
import { andThen, entering, sumOf, unchanged, type Entry, type EntryKind, type Outcome } from '../facts';
import { longestOf, todayOf, type Member } from '../member';
import { enterNow } from '../points/expiry';
import { debit, enter, type Entered } from '../points/points';
import { giveOwedItems, passesBetween, reachesOf } from '../rewards/items';
import { bonusesFor, paidDaysIn } from '../rewards/rewards';
import type { RuleContext } from '../rule-book';
import { restoration, runsOf } from '../streak/recount';
import { joinDays } from './join-days';

const REASON = 'Merged';
const BONUS_KINDS: readonly EntryKind[] = ['milestone', 'monthly'];

/** One side of a merge: settled, with the whole history and the whole ledger, oldest first. */
export interface Party {
  readonly userId: UserId;
  readonly member: Member;
  readonly entries: readonly Entry[];
}

export interface Merged {
  readonly account: Entered;
  /** Leaves the guest without points. */
  readonly guest: Outcome;
}

/** Joins a guest into an account. */
export function merge(account: Party, guest: Party, context: RuleContext): Merged {
  const { now, rules } = context;
  refuseBlocked(account.member);
  refuseBlocked(guest.member);
  const joined = joinDays(account.member, guest.member, rules);
  const day = todayOf(joined, now, rules);

  const twice = Math.min(paidTwice(account, guest), guest.member.points);
  const revoked = twice > 0 ? enter(guest.member, { kind: 'revoke', day, points: -twice, reason: 'Paid twice' }) : null;
  const { points, lots } = revoked?.member ?? guest.member;
  const left = andThen(revoked ?? unchanged(guest.member), (member) =>
    enter(member, { kind: 'merge', day, points: debit(points), user: account.userId }),
  );

  const entry: Entry = { kind: 'merge', day, points, lots, user: guest.userId, bonuses: bonusKeysIn(guest.entries) };
  const excuses = guest.member.excuses.map((range): Entry => ({
    kind: 'excuse',
    day,
    points: 0,
    reason: REASON,
    ...range,
  }));
  const restored = restoration(runsOf(account.member, rules), runsOf(joined, rules), day);
  const { lastPaid, lastParts } = joined.lastDay === account.member.lastDay ? joined : guest.member;
  // The ledger that could tell of the guest's item is not the account's.
  const latest = { lastPaid, lastParts: lastParts ?? (joined.lastDay === account.member.lastDay ? null : []) };

  const told = andThen(enter({ ...joined, ...latest }, entry), (member) => ({
    member,
    facts: [...entering(member, excuses).facts, ...restored],
  }));
  const paid = andThen(told, (member) => payReached(account.member, guest.member, member, day, context));
  return { account: { ...paid, entry }, guest: left };
}

/** The bonuses that a member was paid, also through earlier merges. */
function bonusKeysIn(entries: readonly Entry[]): string[] {
  return entries.flatMap(({ kind, key, bonuses = [] }) => (BONUS_KINDS.includes(kind) && key ? [key] : bonuses));
}

/** What the guest was paid for the days and bonuses that the account was paid for too. */
function paidTwice(account: Party, guest: Party): number {
  const bonuses = new Set(bonusKeysIn(account.entries));
  const paidDays = new Set(account.entries.flatMap(({ kind, day }) => (kind === 'daily' ? day : [])));
  // A checked day may have been paid by way of an earlier merge, or in the system that it was imported from.
  const wasPaid = (day: Day): boolean => {
    const state = recordedOn(account.member.months, day);
    return state === 'checked' || (state === 'made_up' && paidDays.has(day));
  };
  return sumOf(
    guest.entries.filter(({ kind, day, key = '' }) =>
      kind === 'daily' || kind === 'outage' || kind === 'undo' ? wasPaid(day) : bonuses.has(key),
    ),
  );
}

/** Pays the bonuses and gives the items that only the two together have reached. */
function payReached(own: Member, other: Member, joined: Member, day: Day, context: RuleContext): Outcome {
  const { rules } = context;
  const paidDaysOf = (month: Month): number => Math.max(paidDaysIn(own, month), paidDaysIn(other, month));
  const had: Member = {
    ...own,
    paidStreak: Math.max(own.paidStreak, other.paidStreak),
    months: joined.months.map((bitmap) => ({ ...bitmap, counted: 0, paidDays: paidDaysOf(bitmap.month) })),
  };
  const months = joined.months.map(({ month }) => month);
  let outcome = unchanged({
    ...joined,
    paidStreak: Math.max(had.paidStreak, longestOf(joined)),
    itemsAhead: [...own.itemsAhead, ...other.itemsAhead],
  });
  for (const bonus of bonusesFor(had, joined, months, day, rules)) {
    outcome = andThen(outcome, (member) => enterNow(member, { ...bonus, reason: REASON }, context));
  }

  // An item that both were given for the same days stands for one pass, not for two.
  const inBoth = joined.months.map((bitmap) => ({
    ...bitmap,
    counted: bitmapOf(own.months, bitmap.month).counted & bitmapOf(other.months, bitmap.month).counted,
  }));
  const shared = runsOf({ ...joined, months: inBoth }, rules).map((run) => run.length);
  const passes = passesBetween(
    [...reachesOf(own, rules), ...reachesOf(other, rules)],
    [...reachesOf(joined, rules), ...shared],
    rules,
  );
  return andThen(outcome, (member) => giveOwedItems(member, passes, day, REASON, rules));
}
