import type { Day, EntryKind, UserId } from '@daymark/rules';
import type { LedgerEntry } from '../change';
import type { Heir } from '../step';

/** What Redis keeps for a while of a change that MySQL decided, beyond what the record tells. */
export interface Receipt {
  readonly version: number;
  readonly entries: readonly LedgerEntry[];
  readonly burial?: Burial;
}

/** A tombstone. */
export interface Burial {
  readonly programKey: number;
  readonly of: Day | 'member';
  /** In real time. */
  readonly at: number;
  /** The account that a merge has left the member's check-ins to. */
  readonly heir?: UserId;
}

/** Later rules look these up in the ledger. */
const LOOKED_UP: readonly EntryKind[] = ['undo', 'opening', 'block', 'unblock', 'excuse_withdrawn'];

/** None where an adjustment would do as well. */
export function receiptsOf(version: number, entries: readonly LedgerEntry[], burial?: Burial): Receipt[] {
  const matters = ({ kind, fingerprint, item }: LedgerEntry): boolean =>
    fingerprint !== undefined || item !== undefined || LOOKED_UP.includes(kind);
  return burial || entries.some(matters) ? [{ version, entries, burial }] : [];
}

/** `IsBuried`, by a member's receipts. */
export function buriesIn(receipts: readonly Receipt[], acceptedAt: number, day?: Day): boolean {
  return receipts.some(
    ({ burial }) => burial && (burial.of === 'member' || burial.of === day) && acceptedAt <= burial.at,
  );
}

export function erasedAtIn(receipts: readonly Receipt[]): number | undefined {
  return receipts.find(({ burial }) => burial?.of === 'member')?.burial?.at;
}

/** `heirOf`, by a member's receipts. */
export function heirIn(receipts: readonly Receipt[], acceptedAt: number): Heir | undefined {
  const { heir: userId, at = 0 } = receipts.find(({ burial }) => burial?.of === 'member')?.burial ?? {};
  return userId !== undefined && acceptedAt <= at ? { userId, at } : undefined;
}
