import { formatDay, type Day, type UserId } from '@daymark/rules';

const MAX_FINDINGS = 1000;
const MAX_DAYS_NAMED = 31;

/** docs/operating/jobs.md explains each. */
export type Fault =
  | 'record_missing'
  | 'record_unreadable'
  | 'record_older'
  | 'record_newer'
  | 'record_differs'
  | 'row_missing'
  | 'row_damaged'
  | 'month_row_damaged'
  | 'days_differ'
  | 'total_differs'
  | 'ledger_differs'
  | 'slot_invalid'
  | 'day_bits_differ'
  | 'stray_day_bits'
  | 'counts_differ'
  | 'report_differs';

export interface Finding {
  /** Null for a fault that is no one member's. */
  readonly userId: UserId | null;
  readonly faults: readonly Fault[];
  /** The latest of the days in question, and how many there are in all. */
  readonly days: readonly string[];
  readonly dayCount: number;
}

export interface FindingsSummary {
  readonly mismatches: number;
  readonly findings: readonly Finding[];
  /** Whether there are more mismatches than `findings` names. */
  readonly truncated: boolean;
}

/** Counts every mismatch, and keeps the first. */
export class Findings {
  count = 0;
  private readonly named: Finding[] = [];

  get summary(): FindingsSummary {
    return { mismatches: this.count, findings: this.named, truncated: this.count > this.named.length };
  }

  add(userId: UserId | null, faults: Iterable<Fault>, days: Iterable<Day>): void {
    if (++this.count > MAX_FINDINGS) return;
    const sorted = [...days].sort((a, b) => a - b);
    const latest = sorted.slice(-MAX_DAYS_NAMED).map(formatDay);
    this.named.push({ userId, faults: [...faults], days: latest, dayCount: sorted.length });
  }
}
