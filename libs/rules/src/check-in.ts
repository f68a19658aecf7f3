import { dayAt, isWithinProgram, type Calendar } from './calendar';
import { credit, type Reward } from './credit';
import { formatDay, MINUTE_MS, monthOf, type Day } from './days';
import { andThen, type Outcome } from './facts';
import { isCounted } from './marks';
import { holds, todayOf, zoneOf, type Member } from './member';
import { NeedsHistory, Refusal } from './refusal';
import type { Occasion, RuleBook } from './rule-book';
import { settleAt } from './settle';
import { arrive } from './travel';

/** A caller's clock may be this far ahead and still mean now. */
const CLOCK_TOLERANCE_MS = 5 * MINUTE_MS;

export interface CheckIn {
  readonly at?: number;
  readonly timeZone?: string;
  readonly multiplier?: number;
  /** It was queued while Redis was away, and earns the outage multiplier. */
  readonly inOutage?: boolean;
}

export type CheckInOutcome = Outcome & { readonly day: Day } & (
    | { readonly status: 'checked_in'; readonly reward: Reward }
    | { readonly status: 'already_checked_in'; readonly reward?: { readonly points: number } }
  );

export function checkIn(member: Member, request: CheckIn, occasion: Occasion): CheckInOutcome {
  const { rules, now } = occasion;
  refuseFuture(request, now);
  if (request.at === undefined || request.at >= now) {
    return andThen(arrive(member, request.timeZone, occasion), (arrived) => checkInToday(arrived, request, occasion));
  }
  const day = dayOfLate(member, request.at, request.timeZone, rules);
  refuseOutside(day, rules);
  refuseLate(day, todayOf(member, now, rules), rules);
  return andThen(settleAt(member, now, rules), (settled) => checkInOn(settled, day, request, occasion));
}

/**
 * Applies a check-in that was accepted at `occasion.now`, although the member may have moved on since.
 * `day` is given where an earlier attempt had already chosen it.
 */
export function replayCheckIn(
  member: Member,
  request: CheckIn,
  day: Day | undefined,
  occasion: Occasion,
): CheckInOutcome {
  const { rules, now } = occasion;
  const today = todayOf(member, now, rules);
  const isDecided = today < member.settledThrough || (today === member.settledThrough && today !== member.lastDay);
  const hasMovedOn = member.firstDay !== null && isDecided;
  if (day === undefined && !hasMovedOn) return checkIn(member, request, occasion);

  const at = Math.min(request.at ?? now, now);
  const ownDay = day ?? dayOfLate(member, at, request.timeZone, rules);
  if (day === undefined) {
    refuseOutside(ownDay, rules);
    refuseLate(ownDay, today, rules);
  }
  const arrived = arrive(member, at === now && !hasMovedOn ? request.timeZone : undefined, occasion);
  return andThen(arrived, (settled) => checkInOn(settled, ownDay, request, occasion));
}

/** Refuses what is certain to be refused whoever the member is, for when the member cannot be loaded. */
export function refuseForAnyMember(request: CheckIn, { rules, now }: Occasion): void {
  refuseFuture(request, now);
  const at = Math.min(request.at ?? now, now);
  const zones = rules.userTimeZones ? ['Etc/GMT+12', 'Etc/GMT-14'] : [rules.timeZone];
  const ownZones = rules.userTimeZones && request.timeZone !== undefined ? [request.timeZone] : zones;
  const days = ownZones.map((zone) => dayAt(at, zone, rules));
  const [first, last] = [Math.min(...days) as Day, Math.max(...days) as Day];
  if (last < (rules.startsOn ?? last)) refuseOutside(last, rules);
  if (first > (rules.endsOn ?? first)) refuseOutside(first, rules);
  refuseLate(last, Math.min(...zones.map((zone) => dayAt(now, zone, rules))) as Day, rules);
}

function checkInToday(member: Member, request: CheckIn, occasion: Occasion): CheckInOutcome {
  const today = todayOf(member, occasion.now, occasion.rules);
  refuseOutside(today, occasion.rules);
  if (member.lastDay !== null && hasCheckedIn(member, today)) return repeat(member, member.lastDay);
  return checkInOn(member, today, request, occasion);
}

/** After a move west, today can lie before the latest checked day. There is nothing to check in then. */
export function hasCheckedIn(member: Member, today: Day): boolean {
  if (member.lastDay === null || today > member.lastDay) return false;
  return today <= member.settledThrough || today < (member.firstDay ?? today) || isCounted(member.months, today);
}

function checkInOn(member: Member, day: Day, request: CheckIn, occasion: Occasion): CheckInOutcome {
  if (day === member.lastDay || isCounted(member.months, day)) return repeat(member, day);
  if (!holds(member, monthOf(day))) throw new NeedsHistory();
  const terms = { mark: 'checked', multiplier: request.multiplier ?? 1, inOutage: request.inOutage ?? false } as const;
  const { member: credited, facts, reward } = credit(member, day, terms, occasion);
  return { status: 'checked_in', day, reward, member: credited, facts };
}

function repeat(member: Member, day: Day): CheckInOutcome {
  const reward = day === member.lastDay ? { points: member.lastPaid } : undefined;
  return { status: 'already_checked_in', day, reward, member, facts: [] };
}

function dayOfLate(member: Member, at: number, zone: string | undefined, rules: RuleBook): Day {
  return dayAt(at, (rules.userTimeZones ? zone : undefined) ?? zoneOf(member, rules), rules);
}

function refuseFuture({ at }: CheckIn, now: number): void {
  if (at !== undefined && at > now + CLOCK_TOLERANCE_MS) {
    throw new Refusal('in_the_future', `"at" is over 5 minutes ahead of ${new Date(now).toISOString()}.`);
  }
}

function refuseLate(day: Day, today: Day, { lateDays }: RuleBook): void {
  if (today - day > lateDays) {
    throw new Refusal('too_late', `${formatDay(day)} is more than ${lateDays} days before today.`);
  }
}

export function refuseOutside(day: Day, calendar: Calendar): void {
  if (!isWithinProgram(day, calendar)) {
    throw new Refusal('program_closed', `${formatDay(day)} is outside the program's start and end dates.`);
  }
}
