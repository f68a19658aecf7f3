import {
  bitmapOf,
  daysIn,
  holds,
  isCounted,
  mergeBitmaps,
  monthOf,
  recordedDaysOf,
  recordedOn,
  withMonth,
  withRecorded,
  type Day,
  type Member,
  type MonthBitmap,
} from '@daymark/rules';
import type { PlainReward } from '../codec/month-rewards';
import { countedDays, type MonthSnapshot } from './snapshots';

/** Everything that tells of a member's days. */
export interface DaySources {
  /** The readable records, the one that is trusted most first. */
  readonly records: readonly Member[];
  readonly rows: readonly MonthBitmap[];
  readonly bits: readonly Day[];
  /** One element for each undo. */
  readonly undone: readonly Day[];
  readonly latestToday: Day;
}

function timesIn(days: readonly Day[], day: Day): number {
  return days.filter((other) => other === day).length;
}

/** A record names its first and its latest day even once their months are archived. */
export function daysOfRecord({ months, firstDay, lastDay }: Member): Day[] {
  return [...countedDays(months), ...[firstDay, lastDay].filter((day) => day !== null)];
}

/** Every day that some source knows, but for those that an undo took. */
export function knownMonths(sources: DaySources): MonthBitmap[] {
  const { records, rows } = sources;
  const inRecords = new Set(records.flatMap(daysOfRecord));
  const inRows = countedDays(rows).filter((day) => day <= sources.latestToday);
  const days = new Set([...inRecords, ...inRows].filter((day) => !isUndone(day, sources)));
  for (const day of archivedDaysInBits(days.size, sources)) days.add(day);

  // A frozen day in an older record may since have been excused, so only the trusted record adds any.
  let months = [...rows];
  for (const bitmap of records[0]?.months ?? []) {
    months = withMonth(months, mergeBitmaps(bitmapOf(months, bitmap.month), bitmap));
  }
  for (const day of countedDays(months)) if (!days.has(day)) months = withRecorded(months, day, null);
  for (const day of days) {
    if (isCounted(months, day)) continue;
    const isMadeUp = records.some((record) => recordedOn(record.months, day) === 'made_up');
    months = withRecorded(months, day, isMadeUp ? 'made_up' : 'checked');
  }
  return months;
}

/** A day that was undone counts only if it was checked again, which a record from before the undo cannot tell. */
function isUndone(day: Day, { records, rows, undone }: DaySources): boolean {
  const undos = timesIn(undone, day);
  if (undos === 0) return false;
  const counts = (record: Member): boolean => isCounted(record.months, day);
  const informed = records.filter((record) => holds(record, monthOf(day)) && timesIn(record.undone, day) >= undos);
  if (informed.some(counts)) return false;
  return !isCounted(rows, day) || (informed.length > 0 && !records.some(counts));
}

/** A bit alone proves nothing. It stands for a lost row only where the record's total says that days are missing. */
function archivedDaysInBits(known: number, { records: [record], bits }: DaySources): Day[] {
  if (!record || recordedDaysOf(record) <= known) return [];
  const { firstDay, lastDay } = record;
  return bits.filter((day) => !holds(record, monthOf(day)) && day >= (firstDay ?? Infinity) && day <= (lastDay ?? 0));
}

/** What each day paid. Where a row's bits were altered, its rewards still line up with the days that it once had. */
export function knownRewards(
  rows: readonly MonthSnapshot[],
  months: readonly MonthBitmap[],
  trusted: Member,
): Map<Day, PlainReward> {
  const rewards = new Map<Day, PlainReward>();
  for (const { bitmap, paid } of rows) {
    const candidates = [bitmap, bitmapOf(months, bitmap.month), bitmapOf(trusted.months, bitmap.month)];
    const lists = candidates.map(({ month, counted }) => daysIn(month, counted));
    const days = lists.find(({ length }) => length === paid.length) ?? lists[0] ?? [];
    for (const [index, day] of days.entries()) {
      const reward = paid[index] ?? null;
      if (reward !== null && isCounted(months, day)) rewards.set(day, reward);
    }
  }
  return rewards;
}
