import { amend } from '../amend';
import { startOf } from '../calendar/calendar';
import type { Day, UserId } from '../calendar/days';
import { checkIn } from '../check-in';
import type { Reward } from '../facts';
import { NEW_MEMBER, type Member } from '../member';
import type { RuleBook } from '../rule-book';
import { settleAt } from '../streak/settle';
import { stripOf, type StripStep } from './strip';

export interface Payday {
  readonly day: Day;
  readonly streak: number;
  /** What the strip promised. The reward has the least of a range, and the first choice of a draw. */
  readonly step: StripStep;
  readonly reward: Reward;
  readonly earnsFreeze: boolean;
}

/** What a new member gets for checking in on each of some days. */
export function rehearse(book: RuleBook, days: readonly Day[]): Payday[] {
  const rules = { ...book, startsOn: null, endsOn: null, draw: (): number => 0 };
  let member: Member = amend(NEW_MEMBER, { stockLeft: rules.stock });
  return days.flatMap((day) => {
    const now = startOf(day, null, rules);
    const step = stripOf(settleAt(member, now, rules).member, day, 1, rules).find(({ state }) => state === 'today');
    const { status, reward, facts, member: after } = checkIn(member, {}, { rules, userId: '' as UserId, now });
    member = after;
    const earnsFreeze = facts.some(({ type }) => type === 'freeze.earned');
    return status === 'checked_in' && reward && step ? { day, streak: member.streak, step, reward, earnsFreeze } : [];
  });
}
