import { startOf } from '../calendar/calendar';
import { addDays, span, type Day, type UserId } from '../calendar/days';
import { checkIn } from '../check-in';
import type { Reward } from '../facts';
import { NEW_MEMBER, type Member } from '../member';
import type { RuleBook } from '../rule-book';
import { stateOn } from './states';

export interface Ending {
  readonly streak: number;
  readonly firstDay: Day;
  readonly lastDay: Day;
  /** The days after `lastDay` that freezes still covered. */
  readonly frozenDays: readonly Day[];
  /** The day that ended it. */
  readonly missedDay: Day;
  /** All missed days from there up to the next streak, or up to today. */
  readonly missedDays: readonly Day[];
}

/** How the latest streak that has ended came to its end. The member has the whole history. */
export function lastEnding(member: Member, openFrom: Day, rules: RuleBook): Ending | null {
  let ending: Ending | null = null;
  let [run, frozenDays, missedDays]: [Day[], Day[], Day[]] = [[], [], []];
  for (const day of span(member.firstDay ?? openFrom, addDays(openFrom, -1))) {
    const state = stateOn(member, day, openFrom, rules);
    if (state === 'checked' || state === 'made_up') {
      run.push(day);
      frozenDays = [];
    } else if (state === 'frozen') {
      frozenDays.push(day);
    } else if (state === 'missed') {
      const [firstDay, lastDay] = [run[0], run.at(-1)];
      if (firstDay !== undefined && lastDay !== undefined) {
        ending = { streak: run.length, firstDay, lastDay, frozenDays, missedDay: day, missedDays: (missedDays = []) };
      }
      missedDays.push(day);
      [run, frozenDays] = [[], []];
    }
  }
  return ending;
}

export interface Payday {
  readonly day: Day;
  readonly reward: Reward;
  readonly earnsFreeze: boolean;
}

/** What a new member gets for checking in on each of some days, if every random reward comes out at one end. */
export function rehearse(book: RuleBook, days: readonly Day[], luck: 'least' | 'most'): Payday[] {
  const rules = { ...book, startsOn: null, endsOn: null, draw: (): number => (luck === 'least' ? 0 : 1 - 2 ** -48) };
  let member = NEW_MEMBER;
  return days.flatMap((day) => {
    const outcome = checkIn(member, {}, { rules, userId: '' as UserId, now: startOf(day, null, rules) });
    member = outcome.member;
    const earnsFreeze = outcome.facts.some(({ type }) => type === 'freeze.earned');
    return outcome.status === 'checked_in' && outcome.reward ? { day, reward: outcome.reward, earnsFreeze } : [];
  });
}
