import type { Day, DayRange } from '../calendar/days';
import { daysIn, withRecorded } from '../calendar/month-bitmap';
import { andThen, type Entry } from '../facts';
import type { Member } from '../member';
import { enter, type Entered } from '../points/points';
import { Refusal } from '../refusal';
import { giveOwedItems } from '../rewards/items';
import type { RuleBook } from '../rule-book';
import { recount } from './recount';

/** Recent and coming excuses travel in the member's record, so their number is bounded. */
const MAX_RECENT_EXCUSES = 200;
const RECENT_DAYS = 31;

export function excuse(member: Member, { from, to }: DayRange, reason: string, today: Day, rules: RuleBook): Entered {
  const isRecent = (range: DayRange): boolean => range.to >= today - RECENT_DAYS;
  if (isRecent({ from, to }) && member.excuses.filter(isRecent).length >= MAX_RECENT_EXCUSES) {
    throw new Refusal('excuse_limit', `A member may have ${MAX_RECENT_EXCUSES} excuses for recent and coming days.`);
  }
  const thawed = member.months
    .flatMap(({ month, frozen }) => daysIn(month, frozen))
    .filter((day) => from <= day && day <= to);
  const excused: Member = {
    ...member,
    freezes: member.freezes + thawed.length,
    months: thawed.reduce((months, day) => withRecorded(months, day, null), member.months),
    excuses: [...member.excuses, { from, to }],
  };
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
  const entered = enter(recount(changed, rules), entry);
  return { ...andThen(entered, (after) => giveOwedItems(before, after, entry.day, 'Streak recounted', rules)), entry };
}
