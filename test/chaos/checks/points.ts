import { isDeepStrictEqual } from 'node:util';
import type { Purchase } from '../history';
import { dateOf, dayOf } from '../scenario';
import { beginsMonth, bookedLate, counts, ofKind, REWARD_KINDS, sumOf, type Case, type Findings } from './findings';

type Books = Pick<Case, 'purchases' | 'ledger'>;

export function* checkPurchases({ purchases, ledger }: Books): Findings {
  const unclaimed = ledger.filter(({ kind }) => ![...REWARD_KINDS, 'expiry', 'block', 'unblock'].includes(kind));
  const claim = ({ kind, points, key, date, of, user }: Purchase, answered?: object) => {
    const index = unclaimed.findIndex(
      (entry) =>
        entry.kind === kind &&
        entry.points === (points ?? entry.points) &&
        entry.of === of &&
        entry.user === user &&
        (entry.reason ?? key) === key &&
        (date ?? entry.day) === entry.day &&
        (!answered || isDeepStrictEqual({ ...entry }, { ...answered })),
    );
    return index >= 0 && unclaimed.splice(index, 1);
  };

  for (const purchase of purchases.filter(({ entries }) => entries.length > 0)) {
    const { kind, key, entries } = purchase;
    if (new Set(entries.map((entry) => JSON.stringify(entry))).size > 1)
      yield ['paid twice', `${kind} ${key} was answered with different entries: ${JSON.stringify(entries)}`];
    if (!claim(purchase, entries[0])) yield ['lost', `${kind} ${key} is not in the ledger as it was answered`];
  }
  // One whose outcome the client never learned may be there, once.
  for (const purchase of purchases) if (purchase.entries.length === 0 && !purchase.isRefused) claim(purchase);
  for (const entry of unclaimed) yield ['invented', `${JSON.stringify(entry)} was refused, or is there twice`];
}

export function* checkTotals({ member, ledger, states, inMysql, guest }: Case): Findings {
  const sum = sumOf(ledger);
  if (member.points !== sum || sum < 0)
    yield ['balance', `the balance is ${member.points}, and the ledger's sum ${sum}`];
  const freezes = ofKind(ledger, 'freeze').length - states.filter((state) => state === 'frozen').length;
  // A merge gives back the freezes on the guest's days only as far as `max`.
  const forfeited = member.freezes < freezes ? ofKind(guest?.ledger ?? [], 'daily').length : 0;
  if (Math.abs(member.freezes - freezes) > forfeited)
    yield ['balance', `it holds ${member.freezes} freezes, not ${freezes}`];

  const days = states.flatMap((state, day) => (counts(state) ? day : []));
  if (member.totalDays !== days.length) yield ['streak', `it has ${member.totalDays} days, not ${days.length}`];
  const served = JSON.stringify([member.points, member.totalDays, days]);
  const stored = JSON.stringify([inMysql.points, inMysql.totalDays, inMysql.days.toSorted((a, b) => a - b)]);
  if (served !== stored) yield ['stores differ', `Redis has ${served}, and MySQL ${stored}`];
}

export function* checkRefunds({ ledger }: Books): Findings {
  for (const id of new Set(ledger.flatMap(({ of }) => of ?? []))) {
    const original = ledger.find((entry) => entry.id === id);
    const back = Math.abs(sumOf(ledger.filter(({ of }) => of === id)));
    if (!original || back > Math.abs(original.points))
      yield ['refund', `${back} points came back for ${JSON.stringify(original ?? id)}`];
  }
}

/** Points last through their month, so each month begins with nothing once its first instant's expiries are booked. */
export function* checkExpiry({ ledger, purchases }: Books, today: number): Findings {
  const midnight = (day: number) => Date.parse(dateOf(day));
  const isAtMonthEnd = ({ at }) => beginsMonth(dayOf(at)) && Date.parse(at) === midnight(dayOf(at));
  const requested = ledger.filter(({ kind }) => !REWARD_KINDS.includes(kind));
  const late = [];
  for (let first = 1; first <= today; first++) {
    if (!beginsMonth(first)) continue;
    const left = sumOf(ledger.filter(({ at }) => Date.parse(at) <= midnight(first)));
    // These can have moved the new month's points.
    const doubtful = bookedLate(requested, purchases, first);
    late.push(...doubtful);
    if (Math.abs(left) > doubtful.reduce((sum, { points }) => sum + Math.abs(points), 0))
      yield ['expiry', `${dateOf(first)} began with ${left} points`];
  }

  // Any other expiry is of points that a refund brought back after their month.
  const originalOf = ({ of }) => ledger.find(({ id }) => id === of);
  const overdue = ofKind(ledger, 'refund').filter((one) => originalOf(one)?.at.slice(0, 7) < one.at.slice(0, 7));
  const most = sumOf(overdue);
  const least = sumOf(overdue.filter((refund) => !late.includes(originalOf(refund))));
  const expired = -sumOf(ofKind(ledger, 'expiry').filter((entry) => !isAtMonthEnd(entry)));
  if (expired < least || expired > most)
    yield ['expiry', `${expired} of ${most} overdue points expired on their return`];
}

/** The merge is in the account's ledger. Days are checked with the account's. */
export function* checkMerge({ userId, ledger, purchases, guest, run }: Case, left: Case, today: number): Findings {
  const { points, totalDays } = left.member;
  if (points !== 0 || totalDays !== 0 || left.ledger.length > 0)
    yield ['merge', `the guest has ${totalDays} days and ${JSON.stringify(left.ledger)} left`];

  const moved = sumOf(ofKind(ledger, 'merge'));
  const out = ofKind(guest.ledger, 'merge');
  if (out.length !== 1 || out[0].user !== userId || sumOf(out) + moved !== 0 || sumOf(guest.ledger) !== 0)
    yield ['merge', `${moved} points came from a guest with ${JSON.stringify(guest.ledger)}`];

  const paidDays = new Set(ofKind(ledger, 'daily').map(({ day }) => day));
  const twice = ofKind(guest.ledger, 'daily', 'outage').filter(({ day }) => paidDays.has(day));
  // An adjustment does not tell which days it stands for.
  const atRisk = twice.filter(({ id }) => run.atRisk.get(guest.userId)?.some((entry) => entry.id === id));
  const before = guest.ledger.filter(({ kind }) => kind !== 'merge' && kind !== 'revoke');
  const [due, most] = [0, sumOf(atRisk)].map((unknown) => Math.max(0, sumOf(before) - sumOf(twice) + unknown));
  if (moved < due || moved > most) yield ['merge', `${moved} points came, not ${due}, of ${JSON.stringify(before)}`];

  yield* checkPurchases({ purchases: guest.purchases, ledger: before });
  yield* checkExpiry({ purchases: [...guest.purchases, ...purchases], ledger: guest.ledger }, today);
}
