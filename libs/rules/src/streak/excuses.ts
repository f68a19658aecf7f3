import { amend } from '../amend';
import { dayAt, type Calendar } from '../calendar/calendar';
import { addDays, earlier, later, span, type DayRange } from '../calendar/days';
import { isCounted } from '../calendar/month-bitmap';
import { andThen, type Entry, type Outcome } from '../facts';
import { frozenDaysOf } from '../history';
import { todayOf, type Member } from '../member';
import { enter, type Entered } from '../points/points';
import { Refusal } from '../refusal';
import { reachesOf, type Climb } from '../rewards/counters';
import { payClimbs, type PayTime } from '../rewards/prizes';
import type { RuleBook, RuleContext } from '../rule-book';
import { refreeze } from './goal';
import { recount, restoration, runsOf } from './recount';

/** Recent and coming excuses travel in the member's record, so their number is bounded. */
const MAX_RECENT_EXCUSES = 200;
const RECENT_DAYS = 31;

export function excuse(member: Member, { from, to }: DayRange, reason: string, context: RuleContext): Entered {
  const today = todayOf(member, context.now, context.rules);
  const isRecent = (range: DayRange): boolean => range.to >= today - RECENT_DAYS;
  if (isRecent({ from, to }) && member.excuses.filter(isRecent).length >= MAX_RECENT_EXCUSES) {
    throw new Refusal('excuse_limit', `A member may have ${MAX_RECENT_EXCUSES} excuses for recent and coming days.`, {
      max: MAX_RECENT_EXCUSES,
    });
  }
  const excused = amend(member, { excuses: [...member.excuses, { from, to }] });
  return enterExcuse(member, excused, { kind: 'excuse', day: today, points: 0, from, to, reason }, context);
}

/** Days that have ended become missed, since a freeze never acts backwards. */
export function withdrawExcuse(member: Member, { from, to }: DayRange, context: RuleContext): Entered {
  const today = todayOf(member, context.now, context.rules);
  const index = member.excuses.findIndex((range) => range.from === from && range.to === to);
  const excuses = member.excuses.filter((_, other) => other !== index);
  const entry: Entry = { kind: 'excuse_withdrawn', day: today, points: 0, from, to };
  return enterExcuse(member, amend(member, { excuses }), entry, context);
}

function enterExcuse(before: Member, changed: Member, entry: Entry, time: PayTime): Entered {
  return { ...andThen(enter(changed, entry), (after) => reexcuse(before, time.rules, after, time)), entry };
}

/** Counts again after the excuses have changed, be they the member's own or everyone's. */
function reexcuse(before: Member, was: RuleBook, changed: Member, time: PayTime): Outcome {
  const { rules, now } = time;
  const today = todayOf(changed, now, rules);
  const after = recount(refreeze(changed, frozenDaysOf(changed), rules), rules);
  const [had, has] = [reachesOf(before, was), reachesOf(after, rules)];
  const climbs: Climb[] = [{ counter: 'streak', had, has, isCut: has.length > had.length }];
  return andThen({ member: after, facts: restoration(runsOf(before, was), runsOf(after, rules), today) }, (member) =>
    payClimbs(member, { ofCycle: climbs, ofOthers: climbs }, today, 'Streak recounted', time),
  );
}

/** The excuses for everyone that an edition added or took back. */
function changedExcuses({ excuses, former }: Calendar): DayRange[] {
  const before = former?.excuses ?? excuses;
  return [...excuses.filter((range) => !before.includes(range)), ...before.filter((range) => !excuses.includes(range))];
}

/** Whether an edition that the member has not met yet may change days that they have settled. That takes all their days. */
export function needsRecount(member: Member, calendar: Calendar): boolean {
  const { firstDay, lastDay, settledThrough, streak, months, zone } = member;
  if (calendar.former === null || member.edition >= calendar.edition || firstDay === null) return false;
  const reach = later(settledThrough, lastDay ?? firstDay);
  const openAtChange = dayAt(calendar.since, zone, calendar.former);
  const lastEnded = streak === 0 ? reach : later(reach, addDays(dayAt(calendar.since, zone, calendar), -1));
  const matters = ({ from, to }: DayRange): boolean =>
    span(later(from, firstDay), earlier(to, lastEnded)).some((day) => !isCounted(months, day));
  // After a move west, a day that is settled can be open again, and so fall under the change.
  const reopened = { from: openAtChange, to: settledThrough };
  return [...changedExcuses(calendar), reopened].some(matters) || needsRecount(member, calendar.former);
}

/** Counts a member again under this edition. They are settled up to its beginning. */
export function recountUnder(member: Member, former: RuleBook, rules: RuleBook): Outcome {
  return reexcuse(member, former, member, { rules, now: rules.since });
}
