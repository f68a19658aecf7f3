import { amend } from '../amend';
import { dayAt, endOf, startOf, type Calendar } from '../calendar/calendar';
import { addDays, addMonths, decemberOf, lastDayOf, later, monthOf, span, type Month } from '../calendar/days';
import { andThen, unchanged, type Entry, type Outcome } from '../facts';
import type { Member } from '../member';
import type { RuleContext } from '../rule-book';
import { joinLots, type Lot } from './lots';
import { enter, type Entered } from './points';

const WARNING_DAYS = 7;

/** The first instant after a month's last day, in the program's zone. */
export function expiryInstant(through: Month, calendar: Calendar): number {
  return endOf(lastDayOf(through), null, calendar);
}

export function warningInstant(through: Month, calendar: Calendar): number {
  return startOf(addDays(lastDayOf(through), -WARNING_DAYS), null, calendar);
}

/** The last month of points that were booked at an instant, after every change of the rule since. Null: they stay. */
export function lastMonthFor(bookedAt: number, calendar: Calendar): Month | null {
  const { expire, former, since } = calendar;
  if (former !== null && bookedAt < since) return carryInto(calendar, lastMonthFor(bookedAt, former));
  if (expire === null) return null;
  const month = monthOf(dayAt(bookedAt, null, calendar));
  return expire.endOf === 'month' ? addMonths(month, expire.after) : addMonths(decemberOf(month), 12 * expire.after);
}

/** What has become of a last month that was promised at an instant. */
export function carrySince(promisedAt: number, through: Month | null, calendar: Calendar): Month | null {
  const { former, since } = calendar;
  return former === null || since < promisedAt ? through : carryInto(calendar, carrySince(promisedAt, through, former));
}

/** Points that are held when the rule changes count as booked then, but end no sooner than was promised. */
function carryInto(calendar: Calendar, through: Month | null): Month | null {
  const { expire, former, since } = calendar;
  const isSameRule = expire?.endOf === former?.expire?.endOf && expire?.after === former?.expire?.after;
  if (isSameRule || (through !== null && expiryInstant(through, calendar) <= since)) return through;
  const fresh = lastMonthFor(since, calendar);
  return fresh === null ? null : later(through ?? fresh, fresh);
}

export function hasExpired(through: Month | null, { now, rules }: RuleContext): boolean {
  return through !== null && expiryInstant(through, rules) <= now;
}

export function lotOf(through: Month | null, points: number): Lot[] {
  return through === null || points === 0 ? [] : [{ through, points }];
}

/** Where points go that are booked now. */
export function newLot(points: number, { now, rules }: Pick<RuleContext, 'now' | 'rules'>): Lot[] {
  return lotOf(lastMonthFor(now, rules), points);
}

/** Enters an amount whose points, if it gives any, count as booked now. */
export function enterNow(member: Member, entry: Entry, context: RuleContext): Entered {
  const lots = newLot(Math.max(entry.points, 0), context);
  return enter(member, lots.length > 0 ? { ...entry, lots } : entry);
}

/** Brings a member's points from the former edition's rule under this one's. */
export function carryLots(member: Member, calendar: Calendar): Member {
  const held = member.lots.length > 0 ? member.lots : [{ through: null, points: member.points }];
  const carried = held.flatMap(({ through, points }) => lotOf(carryInto(calendar, through), points));
  return amend(member, { lots: joinLots([], carried) });
}

/** Books each lot that has ended. Points that came back after their end expire when they came, at `notBefore`. */
export function expirePoints(member: Member, now: number, calendar: Calendar, notBefore = 0): Outcome {
  const [next] = member.lots;
  if (next === undefined || expiryInstant(next.through, calendar) > now) return unchanged(member);
  const at = Math.max(expiryInstant(next.through, calendar), notBefore);
  const expired = enter(member, { kind: 'expiry', day: dayAt(at, null, calendar), points: -next.points, at });
  return andThen(expired, (rest) => expirePoints(amend(rest, { warnedOf: null }), now, calendar, notBefore));
}

/** Tells once of the points that end next, in their last days. */
export function warnOfExpiry(member: Member, now: number, calendar: Calendar): Outcome {
  const [next] = member.lots;
  if (next === undefined || next.through === member.warnedOf) return unchanged(member);
  if (now < warningInstant(next.through, calendar)) return unchanged(member);
  return {
    member: amend(member, { warnedOf: next.through }),
    facts: [{ type: 'points.expiring', day: lastDayOf(next.through), points: next.points }],
  };
}

/** Whether time has brought a warning or an expiry that is not stored yet. */
export function hasPointsDue({ lots: [next], warnedOf }: Member, now: number, calendar: Calendar): boolean {
  return (
    next !== undefined && now >= (next.through === warnedOf ? expiryInstant : warningInstant)(next.through, calendar)
  );
}

/** The months in a range with whose end somebody's points may expire, as far as the rules can tell. */
export function expiryMonths(from: number, to: number, calendar: Calendar): Month[] {
  const ends = new Set<string>();
  let begun = Infinity;
  for (let edition: Calendar | null = calendar; edition !== null; edition = edition.former) {
    if (edition.expire === null) continue;
    ends.add(edition.expire.endOf);
    begun = edition.since;
  }
  if (ends.size === 0) return [];
  const monthAt = (instant: number): Month => monthOf(dayAt(instant, null, calendar));
  return span(monthAt(Math.max(from, begun)), monthAt(to)).filter(
    (month) => ends.has('month') || month === decemberOf(month),
  );
}
