import { refuseBlocked } from './blocking';
import { dayAt, isWithinProgram, type Calendar, type Zone } from './calendar/calendar';
import { formatDay, MINUTE_MS, type Day } from './calendar/days';
import { isCounted } from './calendar/month-bitmap';
import { andThen, type Outcome, type Reward } from './facts';
import { todayOf, type Member } from './member';
import { Refusal } from './refusal';
import { credit } from './rewards/credit';
import type { RuleBook, RuleContext } from './rule-book';
import { arrive } from './streak/travel';

/** A caller's clock may be this far off, or its request this long on the way, and still tell where the member is. */
const CLOCK_TOLERANCE_MS = 5 * MINUTE_MS;

export interface CheckIn {
  readonly at?: number;
  readonly timeZone?: string;
  readonly multiplier?: number;
  /** It was queued while Redis was away, and earns the outage multiplier. */
  readonly inOutage?: boolean;
}

export interface CheckInOutcome extends Outcome {
  readonly status: 'checked_in' | 'already_checked_in';
  readonly day: Day;
  /** Null for a repeat of which only the ledger can tell. */
  readonly reward: Reward | null;
}

export function checkIn(member: Member, request: CheckIn, context: RuleContext): CheckInOutcome {
  const { rules, now } = context;
  refuseBlocked(member);
  refuseFuture(request, now);
  return andThen(arrive(member, zoneToTake(member, request, now), context), (arrived) => {
    const today = todayOf(arrived, now, rules);
    const day = request.at === undefined ? today : dayOf(request, arrived.zone, context);
    refuseOutside(day, rules);
    refuseLate(day, today, rules);
    return checkInOnArrival(arrived, day, today, request, context);
  });
}

/**
 * Applies a check-in that was accepted at `context.now`, although the member may have moved on since. It was
 * promised to count, so nothing refuses it. `day` is given where an earlier attempt had already chosen it.
 */
export function replayCheckIn(
  member: Member,
  request: CheckIn,
  day: Day | undefined,
  context: RuleContext,
): CheckInOutcome {
  const { rules, now } = context;
  const today = todayOf(member, now, rules);
  const isDecided = today < member.settledThrough || (today === member.settledThrough && today !== member.lastDay);
  const hasMovedOn = member.firstDay !== null && isDecided;
  const zone = hasMovedOn && member.zone !== null ? undefined : zoneToTake(member, request, now);

  return andThen(arrive(member, zone, context), (arrived) => {
    const zoneThen = (hasMovedOn && rules.userTimeZones ? request.timeZone : undefined) ?? arrived.zone;
    const ownDay = day ?? dayOf(request, zoneThen, context);
    if (day !== undefined || hasMovedOn) return checkInOn(arrived, ownDay, request, context);
    return checkInOnArrival(arrived, ownDay, todayOf(arrived, now, rules), request, context);
  });
}

/** Refuses what a member in this zone would be refused, for when the member cannot be checked in at once. */
export function refuseInZone(request: CheckIn, zone: Zone, context: RuleContext): void {
  const { rules, now } = context;
  refuseFuture(request, now);
  const day = dayOf(request, zone, context);
  refuseOutside(day, rules);
  refuseLate(day, dayAt(now, zone, rules), rules);
}

function isRecent({ at }: CheckIn, now: number): boolean {
  return at === undefined || at >= now - CLOCK_TOLERANCE_MS;
}

/** An older check-in says nothing of where the member is now, but it is better than no zone at all. */
export function zoneToTake(member: Member, request: CheckIn, now: number): string | undefined {
  return isRecent(request, now) || member.zone === null ? request.timeZone : undefined;
}

/** A recent check-in counts in the zone that the member has. An older one counts in the zone where it was made. */
function dayOf(request: CheckIn, memberZone: Zone, { rules, now }: RuleContext): Day {
  const ownZone = rules.userTimeZones && !isRecent(request, now) ? request.timeZone : undefined;
  return dayAt(Math.min(request.at ?? now, now), ownZone ?? memberZone, rules);
}

function checkInOnArrival(
  member: Member,
  day: Day,
  today: Day,
  request: CheckIn,
  context: RuleContext,
): CheckInOutcome {
  const isDone = day === today && isRecent(request, context.now) && hasCheckedIn(member, today);
  return isDone ? repeat(member, member.lastDay ?? day) : checkInOn(member, day, request, context);
}

/** After a move west, today can lie before the latest checked day. There is nothing to check in then. */
export function hasCheckedIn(member: Member, today: Day): boolean {
  if (member.lastDay === null || today > member.lastDay) return false;
  return today <= member.settledThrough || today < (member.firstDay ?? today) || isCounted(member.months, today);
}

function checkInOn(member: Member, day: Day, request: CheckIn, context: RuleContext): CheckInOutcome {
  if (day === member.lastDay || isCounted(member.months, day)) return repeat(member, day);
  const options = {
    state: 'checked',
    multiplier: request.multiplier ?? 1,
    inOutage: request.inOutage ?? false,
  } as const;
  const { member: credited, facts, reward } = credit(member, day, options, context);
  return { status: 'checked_in', day, reward, member: credited, facts };
}

function repeat(member: Member, day: Day): CheckInOutcome {
  const { lastDay, lastPaid, lastParts } = member;
  const reward = day === lastDay && lastParts !== null ? { points: lastPaid, parts: lastParts } : null;
  return { status: 'already_checked_in', day, reward, member, facts: [] };
}

function refuseFuture({ at }: CheckIn, now: number): void {
  if (at !== undefined && at > now + CLOCK_TOLERANCE_MS) {
    throw new Refusal('in_the_future', `"at" is over 5 minutes ahead of ${new Date(now).toISOString()}.`);
  }
}

function refuseLate(day: Day, today: Day, { lateDays }: RuleBook): void {
  if (today - day > lateDays) {
    throw new Refusal('too_late', `${formatDay(day)} is more than ${lateDays} days before today.`, { days: lateDays });
  }
}

export function refuseOutside(day: Day, calendar: Calendar): void {
  if (!isWithinProgram(day, calendar)) {
    throw new Refusal('program_closed', `${formatDay(day)} is outside the program's start and end dates.`, {
      day: formatDay(day),
    });
  }
}
