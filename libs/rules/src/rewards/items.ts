import type { Day } from '../calendar/days';
import { entering, type Entry, type Outcome } from '../facts';
import type { Member } from '../member';
import type { RuleBook } from '../rule-book';
import { runsOf } from '../streak/recount';

/** How much more often each place in the cycle has been passed than before a change. */
export type Passes = ReadonlyMap<number, number>;

/** How far each of the member's streaks has come. An undo takes back no item, so it shortens none. */
export function reachesOf(member: Member, rules: RuleBook): number[] {
  const ended = runsOf(member, rules).slice(0, -1);
  return [...ended.map((run) => run.length), Math.max(member.streak, member.undoneStreak)];
}

function timesPassed(place: number, reaches: readonly number[], { cycle, afterCycle }: RuleBook): number {
  const every = afterCycle === 'restart' ? cycle.length : place === cycle.length - 1 ? 1 : Infinity;
  return reaches.reduce((sum, reach) => (reach > place ? sum + 1 + Math.floor((reach - place - 1) / every) : sum), 0);
}

export function passesBetween(before: readonly number[], after: readonly number[], rules: RuleBook): Passes {
  const places = rules.cycle.flatMap(({ item }, place) => (item === undefined ? [] : place));
  return new Map(places.map((place) => [place, timesPassed(place, after, rules) - timesPassed(place, before, rules)]));
}

/**
 * The items that the passes bring. Two streaks that join can pass a place less often than they did apart. Nothing is
 * taken back then: the item counts as given ahead, and stands for the next pass.
 */
export function itemsFor(member: Member, passes: Passes, { cycle }: RuleBook): { items: string[]; ahead: number[] } {
  const owed = new Map<string, { place: number; count: number }>();
  for (const [place, count] of [...member.itemsAhead.map((place) => [place, -1] as const), ...passes]) {
    const item = cycle[place]?.item;
    if (item === undefined) continue;
    const known = owed.get(item) ?? { place, count: 0 };
    owed.set(item, { place: known.place, count: known.count + count });
  }
  return {
    items: [...owed].flatMap(([item, { count }]) => Array<string>(Math.max(count, 0)).fill(item)),
    ahead: [...owed.values()].flatMap(({ place, count }) => Array<number>(Math.max(-count, 0)).fill(place)),
  };
}

/** Gives the items that are owed after streaks were joined or cut without a new day. */
export function giveOwedItems(member: Member, passes: Passes, today: Day, reason: string, rules: RuleBook): Outcome {
  const { items, ahead } = itemsFor(member, passes, rules);
  const entries = items.map((item): Entry => ({ kind: 'item', day: today, points: 0, item, reason }));
  return entering({ ...member, itemsAhead: ahead }, entries);
}
