import type { Month } from '../calendar/days';

/** Points that can be used through the last day of one month. */
export interface Lot {
  readonly through: Month;
  readonly points: number;
}

/** One lot for each month, soonest first. */
export function joinLots(lots: readonly Lot[], more: readonly Lot[]): readonly Lot[] {
  if (more.length === 0) return lots;
  const joined: Lot[] = [];
  for (const lot of [...lots, ...more].sort((a, b) => a.through - b.through)) {
    const same = joined.at(-1)?.through === lot.through ? joined.pop() : undefined;
    joined.push(same ? { ...lot, points: same.points + lot.points } : lot);
  }
  return joined;
}

/** Takes points out of lots in the order given, as far as there are any. */
export function splitLots(lots: readonly Lot[], points: number): { taken: Lot[]; left: Lot[] } {
  const [taken, left]: [Lot[], Lot[]] = [[], []];
  let wanted = points;
  for (const lot of lots) {
    const share = Math.min(wanted, lot.points);
    wanted -= share;
    if (share > 0) taken.push({ ...lot, points: share });
    if (share < lot.points) left.push({ ...lot, points: lot.points - share });
  }
  return { taken, left };
}
