import {
  hasGoods,
  parseDay,
  WEEKDAYS,
  type Boost,
  type Counter,
  type CycleEntry,
  type RuleBook,
  type Step,
} from '@daymark/rules';
import { Rewards } from './reward-settings';

// Members store the ids of the cycle's steps and of the milestones that repeat, so those follow from the step itself.
const NEWCOMER_IDS = 1000;
const MILESTONE_IDS = 2000;
const NO_ID = 1e7;

export function toEntries(entries: Rewards['cycle']): CycleEntry[] {
  return entries.map((entry) => (typeof entry === 'number' ? { points: entry } : { ...entry }));
}

function givesGoods(entry: CycleEntry): boolean {
  return 'oneOf' in entry ? entry.oneOf.some(hasGoods) : hasGoods(entry);
}

function cycleSteps(cycle: readonly CycleEntry[], counter: Counter, afterCycle: Rewards['afterCycle']): Step[] {
  const goods = cycle.map((entry, place) =>
    JSON.stringify('oneOf' in entry ? place : [entry.item, entry.freezes ?? 0, entry.makeUpCards ?? 0]),
  );
  return cycle.flatMap((prize, place): Step[] => {
    const every = afterCycle === 'restart' ? cycle.length : place === cycle.length - 1 ? 1 : Infinity;
    return givesGoods(prize)
      ? [{ id: goods.indexOf(goods[place] ?? ''), kind: 'cycle', counter, first: place + 1, every, prize }]
      : [];
  });
}

function milestoneStep({
  streak,
  total,
  repeat = 'once',
  ...prize
}: Rewards['milestones'][number]): Step & { first: number } {
  const first = streak ?? total ?? 0;
  const counter = streak === undefined ? 'total' : repeat === 'once' ? 'best' : 'streak';
  const id = counter === 'streak' ? MILESTONE_IDS + 2 * first + Number(repeat === 'every') : NO_ID;
  return { id, kind: 'milestone', counter, first, every: repeat === 'every' ? first : Infinity, prize };
}

/** Every way of earning but the day's own points, as steps on counters, in the order in which they pay. */
export function toSteps(
  rewards: Rewards,
  { cycleBy, cycle, newcomer }: Pick<RuleBook, 'cycleBy' | 'cycle' | 'newcomer'>,
): Step[] {
  const once = { id: NO_ID, every: Infinity };
  return [
    ...newcomer.flatMap((prize, place): Step[] =>
      givesGoods(prize)
        ? [{ ...once, id: NEWCOMER_IDS + place, kind: 'newcomer', counter: 'total', first: place + 1, prize }]
        : [],
    ),
    ...cycleSteps(cycle, cycleBy, rewards.afterCycle),
    ...rewards.milestones.map(milestoneStep).sort((a, b) => a.first - b.first),
    ...rewards.weekly.map(({ days, ...prize }): Step => ({
      ...once,
      kind: 'weekly',
      counter: 'week',
      first: days,
      prize,
    })),
    ...rewards.monthly.map(({ days, ...prize }): Step => ({
      ...once,
      kind: 'monthly',
      counter: 'month',
      first: days,
      prize,
    })),
  ];
}

export function toBoosts({ boosts }: Rewards): Boost[] {
  return boosts.map(({ name, from, to, weekdays, multiplier }) => ({
    name,
    from: from === undefined ? null : parseDay(from),
    to: to === undefined ? null : parseDay(to),
    weekdays: weekdays?.map((weekday) => WEEKDAYS.indexOf(weekday)) ?? null,
    multiplier,
  }));
}
