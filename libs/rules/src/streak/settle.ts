import { isBlocked } from '../blocking';
import { isClearOfFormer, timeWithin, type Calendar } from '../calendar/calendar';
import { addDays, earlier, later, span, type Day } from '../calendar/days';
import { isCounted, withRecorded } from '../calendar/month-bitmap';
import { andThen, unchanged, type Fact, type Outcome } from '../facts';
import { todayOf, type Member } from '../member';
import { carryLots, expirePoints, warnOfExpiry } from '../points/expiry';
import { CalendarOutdated } from '../refusal';
import type { RuleBook } from '../rule-book';
import { needsRecount, recountUnder } from './excuses';
import { excuseOn, isExcused } from './states';

/** The first day after this one that needs a check-in or a freeze. */
function nextDayToCover(member: Member, after: Day, calendar: Calendar): Day {
  let day = addDays(after, 1);
  while (isCountedAhead(member, day) || isExcused(member, day, calendar)) {
    day = addDays(excuseOn(member, day, calendar)?.to ?? day, 1);
    if (calendar.former !== null && isClearOfFormer(day, calendar)) day = later(day, calendar.startsOn ?? day);
  }
  return day;
}

function isCountedAhead(member: Member, day: Day): boolean {
  // The latest day may lie in a month that the member no longer holds.
  return member.lastDay !== null && (day === member.lastDay || (day < member.lastDay && isCounted(member.months, day)));
}

/** The next day whose end costs a freeze or the streak. Null without a streak. */
export function dueDayOf(member: Member, calendar: Calendar): Day | null {
  return member.streak === 0 ? null : nextDayToCover(member, member.settledThrough, calendar);
}

/** The day whose end breaks the streak if the member does nothing and the program goes on. Null without a streak. */
export function breakDayOf(member: Member, calendar: Calendar): Day | null {
  let day = dueDayOf(member, calendar);
  for (let left = member.freezes; day !== null && left > 0; left--) day = nextDayToCover(member, day, calendar);
  return day;
}

/** Gives each day before today its state: uses freezes, and breaks the streak where they run out. */
export function settle(member: Member, today: Day, calendar: RuleBook): Outcome {
  if (member.edition !== calendar.edition) {
    return andThen(adopt(member, calendar), (adopted) => settle(adopted, today, calendar));
  }
  const through = earlier(addDays(today, -1), calendar.endsOn ?? today);
  if (member.settledThrough >= through) return unchanged(member);

  let settled = member;
  const facts: Fact[] = [];
  for (let day = dueDayOf(settled, calendar); day !== null && day <= through; day = dueDayOf(settled, calendar)) {
    const usesFreeze = settled.freezes > 0;
    facts.push({ type: usesFreeze ? 'freeze.used' : 'streak.broken', day, streak: settled.streak });
    settled = usesFreeze ? freeze(settled, day) : breakStreak(settled, day);
  }
  const undoneStreak = settled.streak > 0 ? settled.undoneStreak : 0;
  return { member: { ...settled, settledThrough: through, reminded: false, undoneStreak }, facts };
}

/** Brings a member to this edition: what ended before it began is settled under the one before. */
export function adopt(member: Member, rules: RuleBook): Outcome {
  const { edition, since, former } = rules;
  if (member.edition === edition) return unchanged(member);
  if (former === null || member.edition > edition) throw new CalendarOutdated();
  const hasNothingToSettle = member.firstDay === null && member.points === 0 && rules.endsOn === null;
  return andThen(hasNothingToSettle ? unchanged(member) : settleAt(member, since, former), (settled) => {
    const adopted = carryLots({ ...settled, edition }, rules);
    return needsRecount(member, rules) ? recountUnder(adopted, former, rules) : unchanged(adopted);
  });
}

/** The member as of an instant: ended days are settled, and points past their last day are gone. */
export function settleAt(member: Member, now: number, rules: RuleBook): Outcome {
  return andThen(settle(member, todayOf(member, now, rules), rules), (settled) => expirePoints(settled, now, rules));
}

function freeze(member: Member, day: Day): Member {
  return {
    ...member,
    settledThrough: day,
    freezes: member.freezes - 1,
    months: withRecorded(member.months, day, 'frozen'),
  };
}

function breakStreak(member: Member, day: Day): Member {
  // A check-in dated in a zone further east can lie beyond the missed day, and begins the next streak.
  const beyond = span(day, member.lastDay ?? day).filter((next) => isCountedAhead(member, next)).length;
  const longestEnded = Math.max(member.longestEnded, member.streak - beyond);
  return { ...member, settledThrough: day, streak: beyond, longestEnded, undoneStreak: 0 };
}

/** What the passing of time does to a member: settles them, and tells once of a streak or of points at risk. */
export function passTime(member: Member, now: number, rules: RuleBook): Outcome {
  const reminded = andThen(settleAt(member, now, rules), (settled) => remind(settled, now, rules));
  return andThen(reminded, (next) => warnOfExpiry(next, now, rules));
}

function remind(member: Member, now: number, rules: RuleBook): Outcome {
  const today = todayOf(member, now, rules);
  const isAtRisk = dueDayOf(member, rules) === today && today <= (rules.endsOn ?? today);
  if (!isAtRisk || member.reminded || isBlocked(member) || rules.remindMinute === null) return unchanged(member);
  if (now < timeWithin(today, rules.remindMinute, member.zone, rules)) return unchanged(member);
  return {
    member: { ...member, reminded: true },
    facts: [{ type: 'streak.at_risk', day: today, streak: member.streak }],
  };
}
