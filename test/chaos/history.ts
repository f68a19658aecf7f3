/** What the clients sent and were told. Times are `performance.now()`. */
export interface History {
  readonly members: Map<string, MemberHistory>;
  /** When Redis lost writes, and before when MySQL was known to hold every acknowledged check-in. */
  readonly losses: { readonly storedBefore: number; readonly endedAt: number }[];
  /** Answers that the contract never allows, such as a 500. */
  readonly badAnswers: string[];
  /** The days that were excused for everyone, each with the latest day that a clock can have shown by the answer. */
  readonly excuses: { readonly day: number; readonly lastDay: number }[];
  /** Of the draw's item. */
  readonly stock: number;
  readonly reports: Sighting[];
  /** The guests' entries, as the feed told them. */
  readonly told: Map<string, Entry[]>;
  /** Each member's entries that MySQL may have lost by going back in time, likewise. */
  readonly atRisk: Map<string, Entry[]>;
  /** The days on which MySQL may have been caught up. */
  readonly catchUpDays: number[];
  readonly faults: { readonly name: string; readonly startedAt: number; readonly day: number }[];
}

export interface MemberHistory {
  readonly checkIns: CheckInAttempt[];
  readonly purchases: Purchase[];
  block?: Block;
}

/** The days that a replica's clock can have shown. */
export interface Days {
  firstDay: number;
  lastDay: number;
}

/** It can hold from `sentAt` to `liftedAt`, and must from `madeAt` to `liftSentAt`. */
export interface Block extends Days {
  readonly sentAt: number;
  madeAt: number;
  liftSentAt: number;
  liftedAt: number;
}

/** The report of the days that had ended, as it was answered during the run. */
export interface Sighting {
  readonly days: Figures[];
  /** So many of them can have had no check-in left in a journal. */
  readonly settledDays: number;
}

export type Figures = Record<
  'opening' | 'issued' | 'refunded' | 'spent' | 'revoked' | 'expired' | 'erased' | 'closing',
  number
>;

export interface CheckInAttempt extends Days {
  readonly sentAt: number;
  readonly answeredAt: number;
  /** MySQL held every check-in that was acknowledged before this time, when this one was sent. */
  readonly storedBefore: number;
  readonly status: 'checked_in' | 'already_checked_in' | 'queued' | 'blocked' | 'unavailable' | 'unanswered';
  /** Set if it was acknowledged. */
  readonly day?: number;
  readonly daily?: number;
  readonly item?: string;
  readonly totalDays?: number;
}

/** All that was sent under one idempotency key, which is also its reason where it has one. */
export interface Purchase extends Days {
  readonly key: string;
  readonly kind: 'grant' | 'spend' | 'freeze' | 'make_up' | 'refund' | 'revoke' | 'merge';
  /** Not known beforehand of a merge. */
  readonly points?: number;
  /** The day that a make-up fills. */
  readonly date?: string;
  /** The entry that a refund or a revoke is for. */
  readonly of?: string;
  /** The guest of a merge. */
  readonly user?: string;
  readonly sentAt: number;
  /** When it was first acknowledged. */
  madeAt?: number;
  /** The entry of each acknowledgement. */
  readonly entries: Entry[];
  /** The last try was refused, and none was in flight beside it. */
  isRefused: boolean;
}

export type Wish = Pick<Purchase, 'kind' | 'points' | 'date' | 'of' | 'user'>;

export interface Entry {
  readonly id: string;
  readonly kind: string;
  readonly points: number;
  readonly day: string;
  readonly at: string;
  readonly reason?: string;
  readonly of?: string;
  readonly user?: string;
  readonly item?: string;
}
