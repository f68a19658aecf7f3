import type { Day, UserId } from './calendar/days';
import type { Member } from './member';
import type { Lot } from './points/lots';

/** Stored by position: add new kinds at the end. */
export const REWARD_KINDS = ['daily', 'milestone', 'monthly', 'outage', 'item', 'weekly'] as const;
export const ENTRY_KINDS = [
  ...REWARD_KINDS,
  'grant',
  'spend',
  'freeze',
  'make_up',
  'make_up_cards',
  'excuse',
  'excuse_withdrawn',
  'undo',
  'zone_move',
  'opening',
  'adjustment',
  'refund',
  'revoke',
  'expiry',
  'merge',
  'block',
  'unblock',
] as const;
export type RewardKind = (typeof REWARD_KINDS)[number];
export type EntryKind = (typeof ENTRY_KINDS)[number];

/** What a reward gives beside points. */
export interface Goods {
  readonly item?: string;
  readonly freezes?: number;
  readonly makeUpCards?: number;
}

export interface RewardPart extends Goods {
  readonly kind: RewardKind;
  readonly points: number;
}

export interface Reward {
  readonly points: number;
  readonly parts: readonly RewardPart[];
}

/** A line of the ledger. */
export interface Entry extends Goods {
  /** Names what the entry is for, where that can happen only once. */
  readonly key?: string;
  readonly kind: EntryKind;
  readonly day: Day;
  readonly points: number;
  /** The id of the step, for a milestone that repeats. */
  readonly step?: number;
  /** A daily reward's, boost included, unless it is 1. */
  readonly multiplier?: number;
  readonly reason?: string;
  /** For staff. The member never sees it. */
  readonly note?: string;
  /** The days that an excuse or a move excuses. */
  readonly from?: Day;
  readonly to?: Day;
  readonly timeZone?: string;
  readonly payWith?: 'points' | 'card' | 'external' | 'free';
  readonly count?: number;
  /** When it was booked, where that is not the instant of its change. */
  readonly at?: number;
  /** When the points expire that it gave or took, if they do. */
  readonly lots?: readonly Lot[];
  /** The id of the entry that a refund or a revoke is for. */
  readonly of?: string;
  /** The other member of a merge, and the keys of the bonuses that they had been paid. */
  readonly user?: UserId;
  readonly bonuses?: readonly string[];
  /** A hash of the request that an idempotency key was used for. */
  readonly fingerprint?: string;
}

/** What happened in a change, as the ledger and the events tell it. */
export type Fact =
  | {
      readonly type: 'counted';
      readonly day: Day;
      readonly madeUp: boolean;
      readonly streak: number;
      /** The daily reward, unless there is none or it has an entry of its own. */
      readonly daily: number | null;
      /** Of `daily`, unless it is 1. */
      readonly multiplier?: number;
    }
  | { readonly type: 'entry'; readonly entry: Entry }
  | {
      readonly type: 'freeze.used' | 'freeze.earned' | 'streak.broken' | 'streak.at_risk' | 'streak.restored';
      readonly day: Day;
      readonly streak: number;
    }
  | { readonly type: 'points.expiring'; readonly day: Day; readonly points: number };

export interface Outcome {
  readonly member: Member;
  readonly facts: readonly Fact[];
  /** Has the member stored although there are no facts, as after an import. */
  readonly isNews?: boolean;
}

export function unchanged(member: Member): Outcome {
  return { member, facts: [] };
}

/** Applies a further rule, and keeps the facts of both. */
export function andThen<T extends Outcome>(first: Outcome, rule: (member: Member) => T): T {
  const second = rule(first.member);
  if (first.facts.length === 0) return second;
  // Not a spread, which V8 makes slow once it has seen many shapes here.
  return Object.assign({}, second, { facts: first.facts.concat(second.facts) });
}

export function sumOf(entries: readonly { readonly points: number }[]): number {
  return entries.reduce((sum, { points }) => sum + points, 0);
}

export function entering(member: Member, entries: readonly Entry[]): Outcome {
  return { member, facts: entries.map((entry) => ({ type: 'entry', entry })) };
}

export function dailyKey(day: Day, undos: number): string {
  return undos === 0 ? `daily:${day}` : `daily:${day}:${undos}`;
}
