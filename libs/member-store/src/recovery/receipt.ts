import type { Day, EntryKind } from '@daymark/rules';
import { entriesOf, type LedgerEntry } from '../change';
import type { Decided, Verdict } from '../step';

/** What Redis keeps for a while of a change that MySQL decided, beyond what the record tells. */
export interface Receipt {
  readonly version: number;
  readonly entries: readonly LedgerEntry[];
  readonly burial?: Burial;
}

/** A tombstone. */
export interface Burial {
  readonly of: Day | 'member';
  /** In real time. */
  readonly at: number;
}

/** Later rules look these up in the ledger. */
const LOOKED_UP: readonly EntryKind[] = ['undo', 'opening', 'block', 'unblock'];

/** Undefined where an adjustment would do as well. */
export function receiptOf({ outcome, change }: Decided<Verdict>, buriedAt: number): Receipt | undefined {
  const entries = change && !change.isErasure ? entriesOf(change) : [];
  const burial = outcome.buries === undefined ? undefined : { of: outcome.buries, at: buriedAt };
  const matters = ({ kind, fingerprint, item }: LedgerEntry): boolean =>
    fingerprint !== undefined || item !== undefined || LOOKED_UP.includes(kind);
  if (!burial && !entries.some(matters)) return undefined;
  return { version: change?.version ?? 0, entries, burial };
}

/** `IsBuried`, by a member's receipts. */
export function buriesIn(receipts: readonly Receipt[], acceptedAt: number, day?: Day): boolean {
  return receipts.some(
    ({ burial }) => burial && (burial.of === 'member' || burial.of === day) && acceptedAt <= burial.at,
  );
}
