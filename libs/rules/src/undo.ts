import type { Calendar } from './calendar';
import { addDays, earlier, formatDay, monthOf, type Day } from './days';
import { REWARD_KINDS, unchanged, type Entry, type EntryKind, type Outcome } from './facts';
import { countBits, isCounted, markOn, marksOf, withMark, withMonth } from './marks';
import type { Member } from './member';
import { debit, enter } from './points';
import { recount } from './recount';
import { Refusal } from './refusal';

/** `entriesOn` gives a day's ledger entries, oldest first. It is asked about this day and the latest other one. */
export function undo(
  member: Member,
  day: Day,
  today: Day,
  entriesOn: (day: Day) => readonly Entry[],
  calendar: Calendar,
): Outcome {
  if (day !== today)
    throw new Refusal('not_today', `Only today's check-in can be undone, and today is ${formatDay(today)}.`);
  if (!isCounted(member.months, day)) return unchanged(member);

  const marks = marksOf(member.months, monthOf(day));
  const months = withMonth(member.months, { ...marks, paidDays: Math.max(marks.paidDays, countBits(marks.counted)) });
  // The day is open again, unless a zone further east has already spent a freeze on the next one.
  const reopens = markOn(months, addDays(day, 1)) !== 'frozen';
  const undone = recount(
    {
      ...member,
      months: withMark(months, day, null),
      settledThrough: reopens ? earlier(member.settledThrough, addDays(day, -1)) : member.settledThrough,
      undoneStreak: Math.max(member.undoneStreak, member.streak),
      undone: [...member.undone, day],
    },
    calendar,
  );
  const lastPaid = undone.lastDay === null ? 0 : paidSinceUndo(entriesOn(undone.lastDay), REWARD_KINDS);
  return enter(
    { ...undone, lastPaid },
    { kind: 'undo', day, points: debit(paidSinceUndo(entriesOn(day), ['daily', 'outage'])) },
  );
}

function paidSinceUndo(entries: readonly Entry[], kinds: readonly EntryKind[]): number {
  const standing = entries.slice(entries.findLastIndex(({ kind }) => kind === 'undo') + 1);
  return standing.reduce((sum, { kind, points }) => (kinds.includes(kind) ? sum + points : sum), 0);
}
