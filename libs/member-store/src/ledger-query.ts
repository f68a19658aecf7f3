import { dayAt, startOf, type Calendar, type Day, type EntryKind } from '@daymark/rules';
import { latestFirst, type LedgerEntry, type LedgerPosition } from './change';

/** The days are booking days, both included. */
export interface LedgerFilter {
  readonly from?: Day;
  readonly to?: Day;
  readonly kinds?: readonly EntryKind[];
}

/** An entry's place in both orders. */
export interface LedgerPlace extends LedgerPosition {
  readonly bookedAt: number;
}

export interface LedgerPageQuery extends LedgerFilter {
  /** Latest first, by the day that an entry is for or by when it was booked. */
  readonly order: 'day' | 'booked';
  readonly after?: LedgerPlace;
  readonly count: number;
}

/** In the program's zone. An entry without `at` is booked on its day. */
export function bookingDayOf({ at, day }: Pick<LedgerEntry, 'at' | 'day'>, calendar: Calendar): Day {
  return at === undefined ? day : dayAt(at, null, calendar);
}

export function placeOf({ at, day, sequence }: LedgerEntry, calendar: Calendar): LedgerPlace {
  return { day, sequence, bookedAt: at ?? startOf(day, null, calendar) };
}

export function passes(entry: LedgerEntry, { from, to, kinds }: LedgerFilter, calendar: Calendar): boolean {
  if (kinds && !kinds.includes(entry.kind)) return false;
  if (from === undefined && to === undefined) return true;
  const day = bookingDayOf(entry, calendar);
  return day >= (from ?? day) && day <= (to ?? day);
}

function latestBookedFirst(a: LedgerPlace, b: LedgerPlace): number {
  return b.bookedAt - a.bookedAt || b.sequence - a.sequence || b.day - a.day;
}

/** The page that a query asks for, out of entries that include it. */
export function pageAmong(entries: readonly LedgerEntry[], query: LedgerPageQuery, calendar: Calendar): LedgerEntry[] {
  const compare = query.order === 'booked' ? latestBookedFirst : latestFirst;
  return entries
    .filter((entry) => passes(entry, query, calendar))
    .map((entry) => ({ entry, ...placeOf(entry, calendar) }))
    .filter((place) => !query.after || compare(query.after, place) < 0)
    .sort(compare)
    .slice(0, query.count)
    .map(({ entry }) => entry);
}
