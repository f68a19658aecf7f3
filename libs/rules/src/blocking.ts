import { amend } from './amend';
import type { Day } from './calendar/days';
import { unchanged, type Entry, type EntryKind, type Outcome } from './facts';
import type { Member } from './member';
import { enter } from './points/points';
import { Refusal } from './refusal';

export const BLOCKING_KINDS: readonly EntryKind[] = ['block', 'unblock'];

export function isBlocked({ blockedAt }: Member): boolean {
  return blockedAt !== null;
}

export function refuseBlocked(member: Member): void {
  if (isBlocked(member)) throw new Refusal('member_blocked', 'The member is blocked.');
}

/** A member who is blocked already keeps the first reason. */
export function block(member: Member, why: Pick<Entry, 'reason' | 'note'>, today: Day, now: number): Outcome {
  if (isBlocked(member)) return unchanged(member);
  return enter(amend(member, { blockedAt: now }), { kind: 'block', day: today, points: 0, ...why });
}

export function unblock(member: Member, today: Day): Outcome {
  if (!isBlocked(member)) return unchanged(member);
  return enter(amend(member, { blockedAt: null }), { kind: 'unblock', day: today, points: 0 });
}

/** The record knows only the block that stands. The entries, oldest first, also know those that were lifted. */
export function wasBlockedAt(
  instant: number,
  { blockedAt }: Member,
  entries: readonly { readonly kind: EntryKind; readonly at?: number }[],
): boolean {
  if (blockedAt !== null && blockedAt <= instant) return true;
  return entries.findLast(({ kind, at = 0 }) => BLOCKING_KINDS.includes(kind) && at <= instant)?.kind === 'block';
}
