import type { Calendar } from './calendar/calendar';
import { addDays, earlier, formatDay, monthOf, type Day } from './calendar/days';
import { bitmapOf, countBits, isCounted, recordedOn, withMonth, withRecorded } from './calendar/month-bitmap';
import { unchanged, type Entry, type Outcome } from './facts';
import type { Member } from './member';
import { debit, enter } from './points/points';
import { Refusal } from './refusal';
import { asLastReward, rewardIn } from './rewards/day-reward';
import { recount } from './streak/recount';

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

  const bitmap = bitmapOf(member.months, monthOf(day));
  const months = withMonth(member.months, {
    ...bitmap,
    paidDays: Math.max(bitmap.paidDays, countBits(bitmap.counted)),
  });
  // The day is open again, unless a zone further east has already spent a freeze on the next one.
  const reopens = recordedOn(months, addDays(day, 1)) !== 'frozen';
  const undone = recount(
    {
      ...member,
      months: withRecorded(months, day, null),
      settledThrough: reopens ? earlier(member.settledThrough, addDays(day, -1)) : member.settledThrough,
      undoneStreak: Math.max(member.undoneStreak, member.streak),
      undone: [...member.undone, day],
    },
    calendar,
  );
  const lastReward = asLastReward(rewardIn(undone.lastDay === null ? [] : entriesOn(undone.lastDay)));
  const daily = rewardIn(entriesOn(day)).parts.filter(({ kind }) => kind === 'daily' || kind === 'outage');
  const points = debit(daily.reduce((sum, part) => sum + part.points, 0));
  return enter({ ...undone, ...lastReward }, { kind: 'undo', day, points });
}
