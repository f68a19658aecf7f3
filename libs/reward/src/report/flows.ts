import { bookingDayOf, entryOf, plainDailyIn, type Change, type LedgerEntry } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { dayAt, type Day, type Entry, type EntryKind } from '@daymark/rules';

/** The ways in which points come and go, and what each does to the sum of all balances. */
export const FLOW_SIGNS = { issued: 1n, refunded: 1n, spent: -1n, revoked: -1n, expired: -1n, erased: -1n };
export type Flow = keyof typeof FLOW_SIGNS;
export const FLOWS = Object.keys(FLOW_SIGNS) as Flow[];

/** A program's sums can pass 2^53, although no balance does. */
export interface Total {
  readonly day: Day;
  readonly flow: Flow;
  readonly points: bigint;
}

const SPENDING: readonly EntryKind[] = ['spend', 'freeze', 'make_up'];

/** It goes by the sign first, so that the report closes with any kind. The two sides of a merge cancel. */
function flowOf({ kind, points }: Entry): Flow | null {
  if (points === 0 || kind === 'merge') return null;
  if (points > 0) return kind === 'refund' ? 'refunded' : 'issued';
  if (kind === 'expiry') return 'expired';
  return SPENDING.includes(kind) ? 'spent' : 'revoked';
}

/** By how much these change the sum of all balances. */
export function netOf(totals: readonly Total[]): bigint {
  return totals.reduce((net, { flow, points }) => net + FLOW_SIGNS[flow] * points, 0n);
}

/** Adds up one program's entries by booking day and flow. */
export class FlowSums {
  private readonly days = new Map<Day, Map<Flow, bigint>>();
  /** Check-ins come by the thousand within a second. */
  private latest: { readonly at: number | undefined; readonly day: Day } | undefined;

  constructor(private readonly program: Program) {}

  get totals(): Total[] {
    return [...this.days].flatMap(([day, flows]) => [...flows].map(([flow, points]) => ({ day, flow, points })));
  }

  addEntries(entries: readonly LedgerEntry[]): void {
    for (const entry of entries) this.addEntry(entry);
  }

  addChange(change: Change): void {
    // The other side of a recovered merge counts as erased, so the two do not cancel.
    for (const entry of change.recovered ?? []) {
      this.addEntry(entry.kind === 'merge' ? { ...entry, kind: 'adjustment' } : entry);
    }
    let balance = change.before.points;
    for (const [index, fact] of change.facts.entries()) {
      const entry = fact.type === 'entry' ? entryOf(change, fact.entry, index) : plainDailyIn(change, fact);
      if (!entry) continue;
      this.addEntry(entry);
      balance += entry.points;
    }
    if (change.isErasure && balance > 0) this.add(dayAt(change.at, null, this.program.rules), 'erased', balance);
  }

  private addEntry(entry: LedgerEntry): void {
    const flow = flowOf(entry);
    if (flow === null) return;
    if (entry.at === undefined || entry.at !== this.latest?.at)
      this.latest = { at: entry.at, day: bookingDayOf(entry, this.program.rules) };
    this.add(this.latest.day, flow, Math.abs(entry.points));
  }

  private add(day: Day, flow: Flow, points: number): void {
    const flows = this.days.get(day) ?? new Map<Flow, bigint>();
    this.days.set(day, flows.set(flow, (flows.get(flow) ?? 0n) + BigInt(points)));
  }
}
