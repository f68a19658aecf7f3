import type { FinalState } from '../final-state';
import type { Days, Entry, History, MemberHistory } from '../history';
import { dayOf, monthOf } from '../scenario';

export type Rule =
  | 'lost'
  | 'invented'
  | 'paid twice'
  | 'wrong amount'
  | 'balance'
  | 'streak'
  | 'stores differ'
  | 'answer'
  | 'refund'
  | 'merge'
  | 'block'
  | 'excuse'
  | 'expiry'
  | 'report'
  | 'ended day'
  | 'stock'
  | 'adjustment';

export type Findings = Generator<[Rule, string]>;

/** All that is known of one user. */
export interface Case extends MemberHistory, FinalState {
  readonly userId: string;
  /** The ledger that the service gives. `ledger` has what MySQL lost in place of the adjustments. */
  readonly stored: Entry[];
  readonly run: Pick<History, 'losses' | 'excuses' | 'atRisk'>;
  /** The guest who was merged into them, with the ledger that the guest had then. */
  readonly guest?: MemberHistory & { readonly userId: string; readonly ledger: Entry[] };
}

export const REWARD_KINDS = ['daily', 'outage', 'milestone', 'monthly', 'item'];

export const entriesOf = ({ ledger, guest }: Case): Entry[] => [...ledger, ...(guest?.ledger ?? [])];
export const counts = (state: string) => state === 'checked' || state === 'made_up';
export const ofKind = (entries: readonly Entry[], ...kinds: string[]) =>
  entries.filter(({ kind }) => kinds.includes(kind));
export const sumOf = (entries: readonly { points: number }[]) => entries.reduce((sum, { points }) => sum + points, 0);

export function* exactly(expected: number, found: number, what: string): Findings {
  if (found === expected) return;
  const rule = found < expected ? 'lost' : expected === 0 ? 'invented' : 'paid twice';
  yield [rule, `${what} is in the ledger ${found} times, not ${expected}`];
}

export function streakOn(day: number, states: string[]) {
  const run = states.slice(states.lastIndexOf('missed', day) + 1, day + 1);
  return run.filter(counts).length;
}

/**
 * The entries before a month's first day that a replica may have booked after the other had begun that month. A sandbox
 * has no minute in which a day's last requests finish.
 */
export function bookedLate(ledger: readonly Entry[], requests: readonly Days[], first: number) {
  const across = requests.filter(({ firstDay, lastDay }) => firstDay < first && first <= lastDay);
  const from = Math.min(...across.map(({ firstDay }) => firstDay));
  return ledger.filter(({ at }) => from <= dayOf(at) && dayOf(at) < first);
}

export const beginsMonth = (day: number) => monthOf(day) !== monthOf(day - 1);
