import { endOf, type Calendar } from './calendar';
import { hasCheckedIn } from './check-in';
import type { Day } from './days';
import { zoneOf, type Member } from './member';
import { cycleIndex } from './rewards';
import type { CycleEntry, RuleBook } from './rule-book';
import { breakDayOf } from './settle';

export type CycleStep = CycleEntry & { readonly position: number; readonly state: 'done' | 'today' | 'ahead' };

/** When the streak ends without another check-in. Null without a streak, and for one that outlasts the program. */
export function expiryOf(member: Member, calendar: Calendar): number | null {
  const day = breakDayOf(member, calendar);
  if (day === null || day > (calendar.endsOn ?? day)) return null;
  return endOf(day, zoneOf(member, calendar), calendar);
}

/** The reward strip that today is in. The member is settled. */
export function cycleOf(member: Member, today: Day, rules: RuleBook): CycleStep[] {
  const isDone = hasCheckedIn(member, today) && member.streak > 0;
  const current = cycleIndex(isDone ? member.streak : member.streak + 1, rules);
  return rules.cycle.map((entry, index) => {
    const state = index < current || (index === current && isDone) ? 'done' : index === current ? 'today' : 'ahead';
    return { position: index + 1, state, ...entry };
  });
}
