import { monthText } from './naive-calendar';

/** Months are counted from year 0, and Infinity never comes. */
export function monthNumber(day: number) {
  return Number(monthText(day).slice(0, 4)) * 12 + Number(monthText(day).slice(5)) - 1;
}

/** The last month of points that are booked on a day. */
export function lastMonth(day: number, expire) {
  if (!expire) return Infinity;
  const month = monthNumber(day);
  return expire.endOf === 'month' ? month + expire.after : (Math.floor(month / 12) + expire.after) * 12 + 11;
}

// A wallet is a plain list with a lot for each credit. An empty lot stays, so that a refund can find it again.

export const balanceOf = (lots) => lots.reduce((sum, { points }) => sum + points, 0);

/** Returns what it took from which lot, in order. */
export function take(lots, points: number, preferredMonth?: number) {
  const urgency = ({ through }) => (through === preferredMonth ? 0 : Math.min(through, 1e9));
  const taken = [];
  for (const lot of lots.toSorted((a, b) => urgency(a) - urgency(b))) {
    const share = Math.min(lot.points, points - balanceOf(taken));
    lot.points -= share;
    taken.push({ lot, points: share });
  }
  return taken;
}

/** Puts back what was taken last. */
export function putBack(taken, points: number) {
  let left = points;
  for (const part of taken.toReversed()) {
    const share = Math.min(part.points, left);
    [part.points, part.lot.points, left] = [part.points - share, part.lot.points + share, left - share];
  }
}

export function expire(lots, today: number) {
  for (const lot of lots) if (lot.through < monthNumber(today)) lot.points = 0;
}

export function changeExpiry(lots, today: number, rule) {
  const fresh = lastMonth(today, rule);
  for (const lot of lots.filter(({ through }) => through >= monthNumber(today))) {
    lot.through = lot.through === Infinity ? fresh : Math.max(lot.through, fresh);
  }
}

export function nextExpiry(lots) {
  const through = Math.min(...lots.filter(({ points }) => points > 0).map((lot) => lot.through));
  if (through === Infinity) return null;
  const on = new Date(Date.UTC(Math.floor(through / 12), (through % 12) + 1, 0)).toISOString().slice(0, 10);
  return { points: balanceOf(lots.filter((lot) => lot.through === through)), on };
}
