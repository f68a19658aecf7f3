import type { MemberState, Needs } from '@daymark/member-store';
import { contextFor, type Program } from '@daymark/program';
import {
  andThen,
  BLOCKING_KINDS,
  dayAt,
  expirePoints,
  isCounted,
  replayCheckIn,
  unchanged,
  wasBlockedAt,
  type Day,
  type Outcome,
  type Zone,
} from '@daymark/rules';
import type { JournalEntry } from './journal-entry';

export type Replayed = Outcome & {
  readonly result: 'applied' | 'known' | 'buried' | 'merged' | 'blocked';
  /** What is to be replayed in its place, after a merge. */
  readonly inherited?: JournalEntry;
};

/** What a replay of these entries must be given beside the members. */
export function needsOf(entries: readonly JournalEntry[]): Needs {
  const mayBeBlocked = entries.some((entry) => entry.mayBeBlocked);
  return { tombstones: true, entries: mayBeBlocked ? { kinds: BLOCKING_KINDS } : undefined };
}

/** What a journal entry does to a member as they are now. */
export function replayEntry(
  program: Program,
  entry: JournalEntry,
  { member, version, entries, isBuried, heirOf }: Omit<MemberState, 'userId'>,
): Replayed {
  const { userId, acceptedAt } = entry;
  const inherited = inheritedFrom(program, entry, heirOf);
  if (inherited) return { ...unchanged(member), result: 'merged', inherited };
  if (isBuried(acceptedAt, entry.day)) return { ...unchanged(member), result: 'buried' };
  if (entry.mayBeBlocked && wasBlockedAt(entry.now, member, entries))
    return { ...unchanged(member), result: 'blocked' };
  // A member who has got as far as this entry has made its move too, and may have moved on.
  const request = version >= (entry.version ?? Infinity) ? { ...entry.request, timeZone: undefined } : entry.request;
  const outcome = replayCheckIn(member, request, entry.day, contextFor(program, userId, entry.by, entry.now));
  if (isBuried(acceptedAt, outcome.day)) return { ...unchanged(member), result: 'buried' };
  if (outcome.status !== 'checked_in') return { ...outcome, result: 'known' };
  // Its points may have expired while it waited, and the report must not have the one without the other.
  return { ...andThen(outcome, (paid) => expirePoints(paid, program.now(), program.rules)), result: 'applied' };
}

/** Whether an entry can change nothing, now that MySQL has replayed an earlier one of the same member. */
export function repeats(program: Program, entry: JournalEntry, earlier: JournalEntry, replayed: Replayed): boolean {
  const { member, result } = replayed;
  if ((result !== 'applied' && result !== 'known') || entry.acceptedAt < earlier.acceptedAt) return false;
  const staysPut = (entry.request.timeZone ?? member.zone) === member.zone;
  return staysPut && isCounted(member.months, dayOf(program, entry, member.zone));
}

function dayOf({ rules }: Program, { day, request, now }: JournalEntry, zone: Zone): Day {
  return day ?? dayAt(Math.min(request.at ?? now, now), zone, rules);
}

/** A merged guest's entry as the account's. It keeps the guest's day where that is known, and moves nobody. */
function inheritedFrom(program: Program, entry: JournalEntry, heirOf: MemberState['heirOf']): JournalEntry | undefined {
  const { programKey, now, by, request, acceptedAt } = entry;
  if (!heirOf(acceptedAt)) return undefined;
  const zone = program.rules.userTimeZones ? (request.timeZone ?? null) : null;
  const day = dayOf(program, entry, zone);
  const heir = heirOf(acceptedAt, day);
  if (!heir) return undefined;
  return {
    programKey,
    userId: heir.userId,
    now,
    by,
    request: { ...request, timeZone: undefined },
    day: zone === null ? entry.day : day,
    // Only what happened to the heir after the merge bears on it. So it also passes through no merge twice.
    acceptedAt: heir.at + 1,
  };
}
