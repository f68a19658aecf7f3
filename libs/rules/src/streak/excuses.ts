import { dayAt, type Calendar } from '../calendar/calendar';
import { addDays, earlier, later, span, type Day, type DayRange } from '../calendar/days';
import { daysIn, isCounted, withRecorded } from '../calendar/month-bitmap';
import { andThen, type Entry, type Outcome } from '../facts';
import { todayOf, type Member } from '../member';
import { enter, type Entered } from '../points/points';
import { Refusal } from '../refusal';
import { giveOwedItems, passesBetween, reachesOf } from '../rewards/items';
import type { RuleBook } from '../rule-book';
import { recount, restoration, runsOf } from './recount';
import { isExcused } from './states';

/** Recent and coming excuses travel in the member's record, so their number is bounded. */
const MAX_RECENT_EXCUSES = 200;
const RECENT_DAYS = 31;

export function excuse(member: Member, { from, to }: DayRange, reason: string, today: Day, rules: RuleBook): Entered {
  const isRecent = (range: DayRange): boolean => range.to >= today - RECENT_DAYS;
  if (isRecent({ from, to }) && member.excuses.filter(isRecent).length >= MAX_RECENT_EXCUSES) {
    throw new Refusal('excuse_limit', `A member may have ${MAX_RECENT_EXCUSES} excuses for recent and coming days.`);
  }
  const excused = thaw({ ...member, excuses: [...member.excuses, { from, to }] }, rules);
  return enterWithItems(member, excused, { kind: 'excuse', day: today, points: 0, from, to, reason }, rules);
}

/** Days that have ended become missed, since a freeze never acts backwards. */
export function withdrawExcuse(member: Member, { from, to }: DayRange, today: Day, rules: RuleBook): Entered {
  const index = member.excuses.findIndex((range) => range.from === from && range.to === to);
  const excuses = member.excuses.filter((_, other) => other !== index);
  const entry: Entry = { kind: 'excuse_withdrawn', day: today, points: 0, from, to };
  return enterWithItems(member, { ...member, excuses }, entry, rules);
}

function enterWithItems(before: Member, changed: Member, entry: Entry, rules: RuleBook): Entered {
  return { ...andThen(enter(changed, entry), (after) => reexcuse(before, rules, after, rules, entry.day)), entry };
}

/** Returns the freezes that were used on days which are now excused. */
function thaw(member: Member, calendar: Calendar): Member {
  const thawed = member.months
    .flatMap(({ month, frozen }) => daysIn(month, frozen))
    .filter((day) => isExcused(member, day, calendar));
  return {
    ...member,
    freezes: member.freezes + thawed.length,
    months: thawed.reduce((months, day) => withRecorded(months, day, null), member.months),
  };
}

/** Counts again after the excuses have changed, be they the member's own or everyone's. */
function reexcuse(before: Member, was: RuleBook, changed: Member, rules: RuleBook, today: Day): Outcome {
  const after = recount(changed, rules);
  const [had, has] = [runsOf(before, was), runsOf(after, rules)];
  const passes = passesBetween(reachesOf(before, was), reachesOf(after, rules), rules);
  return andThen({ member: after, facts: restoration(had, has, today) }, (member) =>
    giveOwedItems(member, passes, today, 'Streak recounted', rules),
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
  return reexcuse(member, former, thaw(member, rules), rules, todayOf(member, rules.since, rules));
}
