import type { MemberState, Needs } from '@daymark/member-store';
import { contextFor, type Program } from '@daymark/program';
import { BLOCKING_KINDS, replayCheckIn, unchanged, wasBlockedAt, type Outcome } from '@daymark/rules';
import type { JournalEntry } from './journal-entry';

export type Replayed = Outcome & { readonly result: 'applied' | 'known' | 'buried' | 'blocked' };

/** What a replay of these entries must be given beside the members. */
export function needsOf(entries: readonly JournalEntry[]): Needs {
  const mayBeBlocked = entries.some((entry) => entry.mayBeBlocked);
  return { tombstones: true, entries: mayBeBlocked ? { kinds: BLOCKING_KINDS } : undefined };
}

/** What a journal entry does to a member as they are now. */
export function replayEntry(
  program: Program,
  entry: JournalEntry,
  { member, version, entries, isBuried }: Omit<MemberState, 'userId'>,
): Replayed {
  const { userId, acceptedAt } = entry;
  if (isBuried(acceptedAt, entry.day)) return { ...unchanged(member), result: 'buried' };
  if (entry.mayBeBlocked && wasBlockedAt(entry.now, member, entries))
    return { ...unchanged(member), result: 'blocked' };
  // A member who has got as far as this entry has made its move too, and may have moved on.
  const request = version >= (entry.version ?? Infinity) ? { ...entry.request, timeZone: undefined } : entry.request;
  const outcome = replayCheckIn(member, request, entry.day, contextFor(program, userId, entry.by, entry.now));
  if (isBuried(acceptedAt, outcome.day)) return { ...unchanged(member), result: 'buried' };
  return { ...outcome, result: outcome.status === 'checked_in' ? 'applied' : 'known' };
}
