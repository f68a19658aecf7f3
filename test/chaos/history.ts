/** What the clients sent and were told. Times are `performance.now()`. */
export interface History {
  readonly members: Map<string, MemberHistory>;
  /** When Redis lost writes, and before when MySQL was known to hold every acknowledged check-in. */
  readonly losses: { readonly storedBefore: number; readonly endedAt: number }[];
  /** Answers that the contract never allows, such as a 500. */
  readonly badAnswers: string[];
}

export interface MemberHistory {
  readonly checkIns: CheckInAttempt[];
  readonly purchases: Purchase[];
}

export interface CheckInAttempt {
  readonly sentAt: number;
  readonly answeredAt: number;
  /** MySQL held every check-in that was acknowledged before this time, when this one was sent. */
  readonly storedBefore: number;
  /** The days that the replica's clock can have shown. */
  readonly firstDay: number;
  readonly lastDay: number;
  readonly status: 'checked_in' | 'already_checked_in' | 'queued' | 'unavailable' | 'unanswered';
  /** Set if it was acknowledged. */
  readonly day?: number;
  readonly daily?: number;
  readonly totalDays?: number;
}

/** All that was sent under one idempotency key, which a grant or a spend also gives as its reason. */
export interface Purchase {
  readonly key: string;
  readonly kind: 'grant' | 'spend' | 'freeze' | 'make_up';
  readonly points: number;
  /** The day that a make-up fills. */
  readonly date?: string;
  /** The entry of each acknowledgement. */
  readonly entries: object[];
  /** The last try was refused, and none was in flight beside it. */
  isRefused: boolean;
}
