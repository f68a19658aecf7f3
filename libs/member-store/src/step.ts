import type { Sql } from '@daymark/database';
import type { MemberContext } from '@daymark/program';
import { NEW_MEMBER, type Day, type EntryKind, type Outcome, type UserId } from '@daymark/rules';
import type { Change, LedgerEntry } from './change';
import type { Stored } from './codec/record';

/**
 * Which of a member's ledger entries are wanted. Only `all` brings the plain daily rewards. `names` narrows the kinds
 * to the keys `<kind>:<name>`.
 */
export type EntryFilter = 'all' | { readonly kinds: readonly EntryKind[]; readonly names?: readonly string[] };

/** What a rule must be given beside the member. */
export interface Needs {
  readonly entries?: EntryFilter;
  readonly tombstones?: boolean;
}

/** Whether a check-in that was accepted at a real time has since been erased or, given its day, undone. */
export type IsBuried = (acceptedAt: number, day?: Day) => boolean;

/** The account that a guest was merged into, and the real time of that. */
export interface Heir {
  readonly userId: UserId;
  readonly at: number;
}

/** What has become of a member's earlier check-ins. Nothing has, unless the tombstones were asked for. */
export interface Burials {
  /** Also true after a merge. */
  readonly isBuried: IsBuried;
  /** Whose such a check-in is after a merge, unless its day was undone. */
  readonly heirOf: (acceptedAt: number, day?: Day) => Heir | undefined;
}

export interface MemberState extends Stored, Burials {
  readonly userId: UserId;
  /** Those that were asked for, oldest first. */
  readonly entries: readonly LedgerEntry[];
}

export interface Verdict extends Outcome {
  /** Puts an `audited` step on record although it changes nothing, as for an export. */
  readonly isDisclosure?: boolean;
  /** Keeps earlier check-ins that wait in a journal from counting: those of one day, or with an erasure all. */
  readonly buries?: Day | 'member';
  /** With an erasure: the member for whom those check-ins count instead. */
  readonly heir?: UserId;
}

export const ERASURE: Verdict = { member: NEW_MEMBER, facts: [], buries: 'member' };

/** One caller's part in a transaction. The rule gets values and returns facts, and may run more than once. */
export interface Step<T extends Verdict> {
  readonly context: MemberContext;
  /** By default the member has their whole history. `if asked` gives the record first, for a rule that throws `NeedsHistory` where that is too little. */
  readonly needs?: Needs & { readonly history?: 'if asked' };
  readonly rule: (state: MemberState, all: readonly MemberState[]) => T;
}

export interface Decided<T> {
  readonly outcome: T;
  /** Null if nothing was stored. */
  readonly change: Change | null;
}

/** Runs in the transaction that stores these outcomes. */
export type Alongside<T> = (sql: Sql, outcomes: readonly T[]) => Promise<void>;
