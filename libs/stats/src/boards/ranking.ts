import type { Score } from './scope';

/** How many members a board shows. */
export const TOP_SIZE = 100;
/** How many a list keeps. The spare places make up for members who undo a day or are erased. */
export const LIST_SIZE = 200;

/** How many members have each value, greatest value first. */
export type Counts = readonly { readonly value: number; readonly members: number }[];

export interface Ranked extends Score {
  readonly rank: number;
}

export function bestOf<T extends Score>(scores: readonly T[], size: number): T[] {
  return scores.toSorted((a, b) => b.value - a.value || (a.userId < b.userId ? -1 : 1)).slice(0, size);
}

/** Ranks members among themselves. Ties share a rank, and zeros are left out. */
export function rankAmong(scores: readonly Score[]): Ranked[] {
  const ranked: Ranked[] = [];
  for (const { userId, value } of bestOf(scores, scores.length)) {
    const above = ranked.at(-1);
    if (value > 0) ranked.push({ rank: above?.value === value ? above.rank : ranked.length + 1, userId, value });
  }
  return ranked;
}

export function rankOf(value: number, counts: Counts): number {
  return counts.reduce((rank, count) => (count.value > value ? rank + count.members : rank), 1);
}

/** The value at each of a board's first places. */
export function topValues(counts: Counts, size: number): number[] {
  const values: number[] = [];
  for (const { value, members } of counts) {
    for (let left = members; left > 0 && values.length < size; left--) values.push(value);
  }
  return values;
}
