import { later, type Day } from '../calendar/days';
import { hasCheckedIn } from '../check-in';
import type { Goods } from '../facts';
import { countedDaysOf } from '../history';
import type { Member } from '../member';
import type { Boost, Counter, CycleEntry, Prize, RuleBook } from '../rule-book';
import { nextDayToCover } from '../streak/due';
import { countOn, paidThrough, scopeOf } from './counters';
import { boostOn, multiplierOn, multiply, positionOf } from './daily';
import { isSoldOut } from './prizes';
import { firstOf, timesPassed } from './steps';

export type StripStep = CycleEntry & {
  readonly position: number;
  readonly state: 'done' | 'today' | 'ahead';
  /** The day that it was, or that it will be if the member checks in on each day that asks for it. */
  readonly day?: Day;
  readonly boost?: Pick<Boost, 'name' | 'multiplier'>;
  readonly newcomer?: true;
};

/**
 * The reward strip that today is in, with what each position pays this member. The member is settled, and a position
 * that is done has its day if they hold it.
 */
export function stripOf(member: Member, today: Day, multiplier: number, rules: RuleBook): StripStep[] {
  const count = countOn(member, rules.cycleBy, today, rules);
  const isDone = hasCheckedIn(member, today) && (count > 0 || member.totalDays <= rules.newcomer.length);
  const { entries, index: current } = positionOf(member.totalDays + Number(!isDone), count + Number(!isDone), rules);
  const newcomer = entries === rules.newcomer || undefined;
  const counter = newcomer ? 'total' : rules.cycleBy;
  const doneCount = current + Number(isDone);
  const within = scopeOf(counter, today, rules);
  const doneDays = countedDaysOf(member).filter((day) => day <= (within?.to ?? day));

  let next = isDone ? later(today, member.lastDay ?? today) : null;
  let undone = paidThrough(member, counter, today, rules) - countOn(member, counter, today, rules);
  const ahead = [...member.stepsAhead];
  return entries.map((entry, index) => {
    const state = index < doneCount ? 'done' : index === current ? 'today' : 'ahead';
    let [day, isGiven] = [doneDays[doneDays.length - doneCount + index], false];
    if (state !== 'done') {
      day = next = next === null ? today : nextDayToCover(member, next, rules);
      const given =
        undone-- > 0 ? Infinity : ahead.indexOf(rules.steps.find(({ prize }) => prize === entry)?.id ?? NaN);
      isGiven = given >= 0;
      if (isGiven) ahead.splice(given, 1);
    }
    const boost = day === undefined ? undefined : boostOn(day, rules);
    const factor = day === undefined ? multiplier : multiplierOn(day, multiplier, rules);
    const shown = offer(entry, factor, isGiven, state === 'done' ? new Map() : rules.stock);
    return {
      position: index + 1,
      state,
      day,
      boost: boost && { name: boost.name, multiplier: boost.multiplier },
      newcomer,
      ...shown,
    };
  });
}

/** An entry as it will pay: multiplied, and without the goods that are sold out or were given before. */
function offer(entry: CycleEntry, factor: number, isGiven: boolean, stock: RuleBook['stock']): CycleEntry {
  const goods = ({ item, freezes, makeUpCards }: Goods): Goods =>
    isGiven ? {} : { item: isSoldOut(item, stock) ? undefined : item, freezes, makeUpCards };
  if ('points' in entry) return { points: multiply(entry.points, factor), ...goods(entry) };
  if ('min' in entry) return { min: multiply(entry.min, factor), max: multiply(entry.max, factor), ...goods(entry) };
  const oneOf = entry.oneOf
    .filter(({ item }) => !isSoldOut(item, stock))
    .map((choice) => ({ weight: choice.weight, points: multiply(choice.points, factor), ...goods(choice) }));
  return oneOf.length > 0 ? { oneOf } : { points: 0 };
}

export interface BonusAhead extends Prize {
  readonly kind: 'milestone' | 'weekly' | 'monthly';
  readonly by: Counter;
  readonly target: number;
  readonly progress: number;
  /** The last day of the week or the month. */
  readonly until?: Day;
}

/** The next payment of each bonus that can still pay, the nearest first. The member is settled. */
export function bonusesAhead(member: Member, today: Day, rules: RuleBook): BonusAhead[] {
  const bonuses = rules.steps.flatMap((step): BonusAhead[] => {
    const { id, kind, counter, every, prize } = step;
    if (kind === 'cycle' || kind === 'newcomer' || !('points' in prize)) return [];
    const within = scopeOf(counter, today, rules);
    const paid = timesPassed(step, [paidThrough(member, counter, today, rules)], within);
    const passed = paid + member.stepsAhead.filter((other) => other === id).length;
    const target = firstOf(step, within) + (passed === 0 ? 0 : passed * every);
    if (target === Infinity || (within && target > firstOf({ first: 'all' }, within))) return [];

    const by = counter === 'best' ? 'streak' : counter;
    // An excuse may have brought a milestone within reach, which the next check-in pays.
    const progress = countOn(member, counter, today, rules) >= target ? target : countOn(member, by, today, rules);
    const { points, item, freezes, makeUpCards } = prize;
    const goods = { item: isSoldOut(item, rules.stock) ? undefined : item, freezes, makeUpCards };
    return [{ kind, by, target, progress, until: within?.to, points, ...goods }];
  });
  return bonuses.sort((a, b) => a.target - a.progress - (b.target - b.progress));
}
