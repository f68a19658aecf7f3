import { amend } from '../amend';
import type { Calendar } from '../calendar/calendar';
import { addDays, earlier, span, type Day } from '../calendar/days';
import { withRecorded } from '../calendar/month-bitmap';
import { periodOf } from '../calendar/periods';
import { andThen, unchanged, type Fact, type Outcome } from '../facts';
import { knownToCount } from '../history';
import { todayOf, type Member } from '../member';
import { carryLots, expirePoints } from '../points/expiry';
import { CalendarOutdated } from '../refusal';
import type { RuleBook } from '../rule-book';
import { nextShortEnd } from './due';
import { needsRecount, recountUnder } from './excuses';
import { dayToFreeze } from './goal';
import { goalDaysAmong } from './recount';

/** Gives each day before today its state: uses freezes, and breaks the streak where they run out. */
export function settle(member: Member, today: Day, calendar: RuleBook): Outcome {
  if (member.edition !== calendar.edition) {
    return andThen(adopt(member, calendar), (adopted) => settle(adopted, today, calendar));
  }
  const through = earlier(addDays(today, -1), calendar.endsOn ?? today);
  if (member.settledThrough >= through) return unchanged(member);

  let settled = member;
  const facts: Fact[] = [];
  while (settled.streak > 0) {
    const end = nextShortEnd(settled, settled.settledThrough, calendar);
    if (end > through) break;
    const frozen = settled.freezes > 0 ? dayToFreeze(settled, periodOf(end, calendar), calendar) : null;
    facts.push({ type: frozen === null ? 'streak.broken' : 'freeze.used', day: frozen ?? end, streak: settled.streak });
    settled = amend(frozen === null ? breakStreak(settled, end, calendar) : freeze(settled, frozen), {
      settledThrough: end,
    });
  }
  const isSamePeriod = periodOf(addDays(member.settledThrough, 1), calendar).to > through;
  const undoneStreak = settled.streak > 0 || isSamePeriod ? settled.undoneStreak : 0;
  return { member: amend(settled, { settledThrough: through, reminded: false, undoneStreak }), facts };
}

/** Brings a member to this edition: what ended before it began is settled under the one before. */
export function adopt(member: Member, rules: RuleBook): Outcome {
  const { edition, since, former } = rules;
  if (member.edition === edition) return unchanged(member);
  if (former === null || member.edition > edition) throw new CalendarOutdated();
  const hasNothingToSettle = member.firstDay === null && member.points === 0 && rules.endsOn === null;
  return andThen(hasNothingToSettle ? unchanged(member) : settleAt(member, since, former), (settled) => {
    const adopted = carryLots(amend(settled, { edition }), rules);
    return needsRecount(member, rules) ? recountUnder(adopted, former, rules) : unchanged(adopted);
  });
}

/** The member as of an instant: ended days are settled, and points past their last day are gone. */
export function settleAt(member: Member, now: number, rules: RuleBook): Outcome {
  return andThen(settle(member, todayOf(member, now, rules), rules), (settled) => expirePoints(settled, now, rules));
}

function freeze(member: Member, day: Day): Member {
  return amend(member, { freezes: member.freezes - 1, months: withRecorded(member.months, day, 'frozen') });
}

function breakStreak(member: Member, end: Day, calendar: Calendar): Member {
  // A check-in dated in a zone further east can lie beyond the missed day, and begins the next streak.
  const after = span(addDays(end, 1), member.lastDay ?? end).filter((day) => knownToCount(member, day));
  const beyond = goalDaysAmong(after, calendar).length;
  const longestEnded = Math.max(member.longestEnded, member.streak - beyond);
  return amend(member, { streak: beyond, longestEnded, undoneStreak: 0 });
}
