import { amend } from '../amend';
import { refuseBlocked } from '../blocking';
import type { Day, UserId } from '../calendar/days';
import { recordedOn } from '../calendar/month-bitmap';
import { andThen, entering, sumOf, unchanged, type Entry, type EntryKind, type Outcome } from '../facts';
import { todayOf, type Member } from '../member';
import { debit, enter, type Entered } from '../points/points';
import { reachesOf } from '../rewards/counters';
import { payClimbs } from '../rewards/prizes';
import { timesPassed } from '../rewards/steps';
import type { RuleBook, RuleContext } from '../rule-book';
import { restoration, runsOf } from '../streak/recount';
import { joinDays } from './join-days';
import { joinedClimbs, joinPaid } from './joined-steps';

const REASON = 'Merged';
const BONUS_KINDS: readonly EntryKind[] = ['milestone', 'weekly', 'monthly'];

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

  const twice = Math.min(paidTwice(account, guest) + repeatedTwice(account, guest, joined, rules), guest.member.points);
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

  const climbs = joinedClimbs(account.member, guest.member, joined, rules);
  const told = andThen(
    enter(amend(joinPaid(account.member, guest.member, joined), { ...latest }), entry),
    (member) => ({
      member,
      facts: [...entering(member, excuses).facts, ...restored],
    }),
  );
  const paid = andThen(told, (member) => payClimbs(member, climbs, day, REASON, context));
  return { account: { ...paid, entry }, guest: left };
}

/** The bonuses that a member was paid, also through earlier merges. */
function bonusKeysIn(entries: readonly Entry[]): string[] {
  return entries.flatMap(({ kind, key, step, bonuses = [] }) =>
    BONUS_KINDS.includes(kind) && key && step === undefined ? [key] : bonuses,
  );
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

/** What the guest was paid by milestones that repeat, beyond what the joined streaks earn. */
function repeatedTwice(account: Party, guest: Party, joined: Member, rules: RuleBook): number {
  const [own, other, both] = [account.member, guest.member, joined].map((member) => reachesOf(member, rules));
  const surplus = rules.steps.flatMap((step) => {
    const [a = 0, b = 0, together = 0] = [own, other, both].map((reaches = []) => timesPassed(step, reaches));
    const paid = guest.entries.filter((entry) => entry.step === step.id);
    return paid.reverse().slice(0, Math.max(0, Math.min(a, a + b - together)));
  });
  return sumOf(surplus);
}
