import { amend } from './amend';
import { addDays, earlier, formatDay, type Day } from './calendar/days';
import { isCounted, recordedOn, withRecorded } from './calendar/month-bitmap';
import { sumOf, unchanged, type Entry, type Outcome } from './facts';
import { todayOf, type Member } from './member';
import { hasExpired, lastMonthFor } from './points/expiry';
import { debit, enter } from './points/points';
import { Refusal } from './refusal';
import { keepPaid } from './rewards/counters';
import { asLastReward, rewardIn } from './rewards/day-reward';
import type { RuleContext } from './rule-book';
import { recount } from './streak/recount';

/** `entriesOn` gives a day's ledger entries, oldest first. It is asked about this day and the latest other one. */
export function undo(
  member: Member,
  day: Day,
  entriesOn: (day: Day) => readonly Entry[],
  context: RuleContext,
): Outcome {
  const { now, rules } = context;
  const today = todayOf(member, now, rules);
  if (day !== today)
    throw new Refusal('not_today', `Only today's check-in can be undone, and today is ${formatDay(today)}.`, {
      today: formatDay(today),
    });
  if (!isCounted(member.months, day)) return unchanged(member);

  const kept = keepPaid(member, day, rules);
  // The day is open again, unless a zone further east has already spent a freeze on the next one.
  const reopens = recordedOn(member.months, addDays(day, 1)) !== 'frozen';
  const undone = recount(
    amend(kept, {
      months: withRecorded(kept.months, day, null),
      settledThrough: reopens ? earlier(member.settledThrough, addDays(day, -1)) : member.settledThrough,
      undone: [...member.undone, day],
    }),
    rules,
  );
  const lastReward = asLastReward(rewardIn(undone.lastDay === null ? [] : entriesOn(undone.lastDay)));
  const daily = rewardIn(entriesOn(day)).parts.filter(({ kind }) => kind === 'daily' || kind === 'outage');
  const through = lastMonthFor(entriesOn(day).findLast(({ kind }) => kind === 'daily')?.at ?? now, rules);
  const points = hasExpired(through, context) ? 0 : debit(sumOf(daily));
  return enter(amend(undone, { ...lastReward }), { kind: 'undo', day, points }, through);
}
