import { REWARD_KINDS, type Bonus, type Entry, type Snapshot, type Step } from '../service/snapshot';

/** A part of what is promised or was paid. */
export type Prize = Pick<Step, 'points' | 'min' | 'max' | 'item' | 'freezes' | 'makeUpCards' | 'oneOf'>;

export function sumOf(prizes: readonly Prize[], field: 'points' | 'min' | 'max' | 'freezes' | 'makeUpCards'): number {
  return prizes.reduce((sum, prize) => sum + (prize[field] ?? 0), 0);
}

export function hasGoods({ item, freezes, makeUpCards }: Prize): boolean {
  return item !== undefined || (freezes ?? 0) + (makeUpCards ?? 0) > 0;
}

/** The rewards that stand for a day, oldest first. An undo takes back the daily one alone. */
export function paidOn(day: string | undefined, { ledger }: Snapshot): Entry[] {
  const entries = ledger.filter((entry) => entry.day === day).reverse();
  const undo = entries.findLastIndex(({ kind }) => kind === 'undo');
  // A reward with a reason came with something else, such as an excuse.
  return entries.slice(undo + 1).filter(({ kind, reason }) => REWARD_KINDS.includes(kind) && reason === undefined);
}

/** The bonuses that a step which is not done will reach. */
export function bonusesAt(step: Step, { cycle, bonuses, member: { goal } }: Snapshot): Bonus[] {
  const nth = cycle.filter(({ state }) => state !== 'done').indexOf(step) + 1;
  const isBy = (last: string | undefined): boolean => last === undefined || (step.day ?? last) <= last;
  return bonuses.filter(({ by, target, progress, until }) => {
    const lacking = target - progress;
    if (lacking <= 0) return nth === 1;
    // A streak of weeks or months rises with the day that meets the goal.
    if (by === 'streak' && goal) return lacking === 1 && nth === goal.days - goal.done && isBy(goal.to);
    return nth === lacking && isBy(until);
  });
}

/** All that a step paid or will pay, bonuses included. */
export function prizesAt(step: Step, snapshot: Snapshot): Prize[] {
  if (step.state !== 'done') return [step, ...bonusesAt(step, snapshot)];
  const entries = paidOn(step.day, snapshot);
  if (entries.length > 0) return entries;
  return [step.paid === undefined ? step : { points: step.paid, ...step.given }];
}
