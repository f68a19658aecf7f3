import { rebookedDays, type Evidence } from './checker';
import type { Rule } from './checks/findings';
import { DRAW, guestOf } from './scenario';

interface Forgery {
  readonly rule: Rule;
  readonly says: string;
  /** Makes the evidence of a sound run look as it would after this fault. */
  readonly forge: (evidence: Evidence) => unknown;
}

/** The first member with such an entry, and the entry. The checker takes one that was at risk from the feed instead. */
function withEntry({ ending, history }: Evidence, kind: string, fits = (_entry, _userId: string) => true) {
  for (const [userId, final] of ending.members) {
    const atRisk = new Set(history.atRisk.get(userId)?.map(({ id }) => id));
    const entry = final.ledger.find((one) => one.kind === kind && !atRisk.has(one.id) && fits(one, userId));
    if (entry) return { ...final, userId, entry, drop: () => final.ledger.splice(final.ledger.indexOf(entry), 1) };
  }
  throw new Error(`The run made no fitting entry of the kind ${kind}`);
}

const withMerge = (evidence: Evidence) =>
  withEntry(evidence, 'merge', (_, userId) => {
    const { members, atRisk } = evidence.history;
    const hasCheckedIn = members.get(guestOf(userId)).checkIns.some(({ status }) => status === 'checked_in');
    return hasCheckedIn && !atRisk.has(guestOf(userId));
  });

/** One whose member asked for nothing else, so that no request near the month's end can explain a difference. */
const withExpiry = (evidence: Evidence) =>
  withEntry(evidence, 'expiry', (_, userId) => evidence.history.members.get(userId).purchases.length === 0);

/** One whose figures no rollback has moved, so that the checker holds them to the ledgers. */
function steadyDayBefore(evidence: Evidence, end: number) {
  const rebooked = rebookedDays(evidence);
  return Array.from({ length: end }, (_, day) => day).find((day) => !rebooked.has(day));
}

export const FORGERIES: Record<string, Forgery> = {
  'refunds above their original': {
    rule: 'refund',
    says: 'came back',
    forge(evidence) {
      const { ledger, entry } = withEntry(evidence, 'refund');
      ledger.push({ ...entry, points: -ledger.find(({ id }) => id === entry.of).points });
    },
  },
  'a merge that left the guest as they were': {
    rule: 'merge',
    says: 'left',
    forge(evidence) {
      const guest = guestOf(withMerge(evidence).userId);
      evidence.ending.members.get(guest).ledger.push(...evidence.history.told.get(guest));
    },
  },
  'a merge that only emptied the guest': {
    rule: 'lost',
    says: 'guest-of-',
    forge: (evidence) => withMerge(evidence).drop(),
  },
  'a merge that lost a point': {
    rule: 'merge',
    says: 'points came, not',
    forge(evidence) {
      const { entry } = withMerge(evidence);
      Object.assign(entry, { points: entry.points - 1 });
    },
  },
  'a merge that lost a queued check-in': {
    rule: 'lost',
    says: 'is missed after queued',
    forge(evidence) {
      const { members } = evidence.ending;
      const { userId, states } = withEntry(evidence, 'merge', (_, id) => members.get(id).states.includes('missed'));
      const { checkIns } = evidence.history.members.get(guestOf(userId));
      checkIns.push({ ...checkIns[0], status: 'queued', day: states.indexOf('missed') });
    },
  },
  'points that never expired': { rule: 'expiry', says: 'began with', forge: (evidence) => withExpiry(evidence).drop() },
  'points that expired twice': {
    rule: 'expiry',
    says: 'began with -',
    forge(evidence) {
      const { ledger, entry } = withExpiry(evidence);
      ledger.push(entry);
    },
  },
  'points that expired early': {
    rule: 'expiry',
    says: 'overdue',
    forge(evidence) {
      const { ledger, entry } = withExpiry(evidence);
      ledger.push({ ...entry, at: `${entry.day}T12:00:00.000Z` });
    },
  },
  'a check-in during a block': {
    rule: 'block',
    says: 'during',
    forge({ history }) {
      const { block, checkIns } = [...history.members.values()].find((own) => own.block);
      checkIns.push({ ...checkIns[0], status: 'checked_in', sentAt: block.madeAt + 1e-3, answeredAt: block.madeAt });
    },
  },
  'an excuse that passed a member by': {
    rule: 'excuse',
    says: 'is missed',
    forge({ ending }) {
      const { states } = [...ending.members.values()].find((final) => final.states.includes('excused'));
      states[states.indexOf('excused')] = 'missed';
    },
  },
  'an item beyond its stock': {
    rule: 'stock',
    says: 'gave 26,',
    forge: (evidence) => Object.assign(withEntry(evidence, 'daily', ({ item }) => !item).entry, { item: DRAW.item }),
  },
  'an item that was never given': {
    rule: 'stock',
    says: 'gave 24,',
    forge: (evidence) => withEntry(evidence, 'daily', ({ item }) => item).drop(),
  },
  'an item that only an answer has': {
    rule: 'stock',
    says: 'in no ledger',
    // No streak reaches the draw on the first day.
    forge: ({ history }) => Object.assign(history.members.get('user-0').checkIns[0], { day: 0, item: DRAW.item }),
  },
  'a list of items that miscounts': { rule: 'stock', says: 'the list', forge: ({ ending }) => ending.items[0].given-- },
  'a report that does not close': {
    rule: 'report',
    says: 'does not close',
    forge: ({ ending }) => ending.report.items[1].closing++,
  },
  'a report that is not the sum of the balances': {
    rule: 'report',
    says: 'the balances',
    forge: ({ ending }) => [ending.report.issued++, ending.report.closing++],
  },
  'a spend that the report has on another day': {
    rule: 'report',
    says: 'the ledgers',
    forge(evidence) {
      const { items } = evidence.ending.report;
      const day = steadyDayBefore(evidence, items.length);
      items[day].spent++;
      items.at(day - 1).spent--;
    },
  },
  'points that a day gained when no journal had any': {
    rule: 'ended day',
    says: 'issued',
    forge(evidence) {
      const { days, settledDays } = evidence.history.reports.toSorted((a, b) => b.settledDays - a.settledDays)[0];
      days[steadyDayBefore(evidence, Math.min(settledDays, days.length))].issued--;
    },
  },
  'a spend that an ended day gained': {
    rule: 'ended day',
    says: 'spent',
    forge(evidence) {
      const { days } = evidence.history.reports.at(-1);
      days[steadyDayBefore(evidence, days.length)].spent--;
    },
  },
};
