import { amend } from '../amend';
import { isBlocked } from '../blocking';
import { timeWithin } from '../calendar/calendar';
import { isDaily } from '../calendar/periods';
import { andThen, unchanged, type Outcome } from '../facts';
import { todayOf, type Member } from '../member';
import { warnOfExpiry } from '../points/expiry';
import type { RuleBook } from '../rule-book';
import { dayAtRisk, dueDayOf } from './due';
import { settleAt } from './settle';

/** Null: the member gets no reminder. */
export function remindMinuteOf({ reminder }: Member, { remindMinute }: RuleBook): number | null {
  return reminder === 'program' ? remindMinute : reminder === 'none' ? null : reminder;
}

export function setReminder(member: Member, reminder: Member['reminder']): Outcome {
  return { member: amend(member, { reminder }), facts: [], isNews: reminder !== member.reminder };
}

/** What the passing of time does to a member: settles them, and tells once of a streak or of points at risk. */
export function passTime(member: Member, now: number, rules: RuleBook): Outcome {
  const reminded = andThen(settleAt(member, now, rules), (settled) => remind(settled, now, rules));
  const outcome = andThen(reminded, (next) => warnOfExpiry(next, now, rules));
  // Within a week or a month, a due day can pass without an event. The next must be stored to be found.
  return isDaily(rules) ? outcome : { ...outcome, isNews: dueDayOf(outcome.member, rules) !== dueDayOf(member, rules) };
}

function remind(member: Member, now: number, rules: RuleBook): Outcome {
  const [today, minute] = [todayOf(member, now, rules), remindMinuteOf(member, rules)];
  const isAtRisk = dayAtRisk(member, rules) === today && today <= (rules.endsOn ?? today);
  if (!isAtRisk || member.reminded || isBlocked(member) || minute === null) return unchanged(member);
  if (now < timeWithin(today, minute, member.zone, rules)) return unchanged(member);
  return {
    member: amend(member, { reminded: true }),
    facts: [{ type: 'streak.at_risk', day: today, streak: member.streak }],
  };
}
