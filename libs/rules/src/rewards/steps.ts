import { monthOf, type DayRange } from '../calendar/days';
import type { Member } from '../member';
import type { RuleBook, Step } from '../rule-book';
import type { Climb } from './counters';

/** One passing of a step, whose prize is owed. */
export interface Pass {
  readonly step: Step;
  /** For a bonus that the ledger can have only once. */
  readonly key?: string;
}

export interface Climbs {
  readonly ofCycle: readonly Climb[];
  readonly ofOthers: readonly Climb[];
}

export function isBonus({ kind }: Step): boolean {
  return kind !== 'cycle' && kind !== 'newcomer';
}

export function firstOf({ first }: Pick<Step, 'first'>, within?: DayRange): number {
  return first !== 'all' ? first : within ? within.to - within.from + 1 : Infinity;
}

export function timesPassed(
  step: Pick<Step, 'first' | 'every'>,
  reaches: readonly number[],
  within?: DayRange,
): number {
  const first = firstOf(step, within);
  return reaches.reduce((sum, reach) => (reach < first ? sum : sum + 1 + Math.floor((reach - first) / step.every)), 0);
}

function keyOf({ kind, counter, first, every }: Step, nth: number, within?: DayRange): string {
  if (within) return `${kind}:${counter === 'month' ? monthOf(within.from) : within.from}:${first}`;
  return counter === 'best' ? `${kind}:${first}` : `${kind}:total:${first}${every === Infinity ? '' : `:${nth}`}`;
}

/**
 * What is owed: what the steps give for the history, less what has been given. Two streaks that join can pass a step
 * less often than they did apart. Nothing is taken back then: its goods count as given ahead, for the next pass.
 */
export function passesOf(member: Member, climbs: Climbs, { steps }: RuleBook): { owed: Pass[]; ahead: number[] } {
  if (steps.length === 0) return { owed: [], ahead: [] };
  const balances = new Map<number, number>();
  const add = (id: number, count: number): void => void balances.set(id, (balances.get(id) ?? 0) + count);
  for (const id of member.stepsAhead) add(id < 0 ? ~id : id, id < 0 ? 1 : -1);

  const [owed, ahead]: [Pass[], number[]] = [[], []];
  for (const step of steps) {
    for (const { counter, had, has, within, isCut } of step.kind === 'cycle' ? climbs.ofCycle : climbs.ofOthers) {
      if (counter !== step.counter) continue;
      const [was, is] = [timesPassed(step, had, within), timesPassed(step, has, within)];
      if (isBonus(step) && counter !== 'streak') {
        for (let nth = was + 1; nth <= is; nth++) owed.push({ step, key: keyOf(step, nth, within) });
      } else if (is !== was) {
        // Each streak has its own milestones: a join costs the next streak none, and a cut earns none.
        add(step.id, isBonus(step) ? (isCut ? Math.min : Math.max)(is - was, 0) : is - was);
      }
    }
  }
  for (const [id, balance] of balances) {
    const step = balance === 0 ? undefined : steps.find((known) => known.id === id);
    for (let left = Math.abs(balance); step && left > 0; left--) {
      if (balance > 0) owed.push({ step });
      else ahead.push(id);
    }
  }
  if (owed.length > 1) owed.sort((a, b) => steps.indexOf(a.step) - steps.indexOf(b.step));
  return { owed, ahead };
}
