import { refuseBlocked } from '../blocking';
import type { Day } from '../calendar/days';
import type { Member } from '../member';
import { Refusal } from '../refusal';
import type { RuleBook } from '../rule-book';
import { debit, enter, type Entered } from './points';

export function changePoints(member: Member, amount: number, reason: string, today: Day): Entered {
  if (amount < 0) refuseBlocked(member);
  return enter(member, { kind: amount < 0 ? 'spend' : 'grant', day: today, points: amount, reason });
}

export function addFreeze(member: Member, isFree: boolean, today: Day, rules: RuleBook): Entered {
  const { max, price } = rules.freezes;
  if (!isFree) refuseBlocked(member);
  if (!isFree && today > (rules.endsOn ?? today)) {
    throw new Refusal('program_closed', 'The program has ended, so a freeze would protect nothing.');
  }
  if (member.freezes >= max) {
    throw new Refusal('freeze_limit', max === 0 ? 'The program has no freezes.' : `A member may hold ${max} freezes.`);
  }
  return enter(
    { ...member, freezes: member.freezes + 1 },
    { kind: 'freeze', day: today, points: isFree ? 0 : debit(price), payWith: isFree ? 'free' : 'points' },
  );
}

export function giveMakeUpCards(member: Member, count: number, today: Day): Entered {
  return enter(
    { ...member, makeUpCards: member.makeUpCards + count },
    { kind: 'make_up_cards', day: today, points: 0, count },
  );
}
