import { endOf, type Calendar } from './calendar/calendar';
import type { Day } from './calendar/days';
import { hasCheckedIn } from './check-in';
import type { Member } from './member';
import { cycleIndex } from './rewards/rewards';
import type { CycleEntry, RuleBook } from './rule-book';
import { breakDayOf } from './streak/settle';

export type CycleStep = CycleEntry & { readonly position: number; readonly state: 'done' | 'today' | 'ahead' };

/** When the streak ends without another check-in. Null without a streak, and for one that outlasts the program. */
export function expiryOf(member: Member, calendar: Calendar): number | null {
  const day = breakDayOf(member, calendar);
  if (day === null || day > (calendar.endsOn ?? day)) return null;
  return endOf(day, member.zone, calendar);
}

/** The reward strip that today is in, without the items that were given ahead. The member is settled. */
export function cycleOf(member: Member, today: Day, rules: RuleBook): CycleStep[] {
  const isDone = hasCheckedIn(member, today) && member.streak > 0;
  const current = cycleIndex(isDone ? member.streak : member.streak + 1, rules);
  const givenAhead = member.itemsAhead.map((place) => rules.cycle[place]?.item);
  return rules.cycle.map((entry, index) => {
    const state = index < current || (index === current && isDone) ? 'done' : index === current ? 'today' : 'ahead';
    const given = state === 'done' || entry.item === undefined ? -1 : givenAhead.indexOf(entry.item);
    if (given >= 0) givenAhead.splice(given, 1);
    return { position: index + 1, state, ...entry, item: given < 0 ? entry.item : undefined };
  });
}
