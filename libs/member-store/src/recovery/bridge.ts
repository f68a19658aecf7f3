import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '@daymark/common';
import {
  bitmapOf,
  dailyKey,
  firstDayOf,
  holds,
  isCounted,
  mergeBitmaps,
  monthOf,
  recordedDaysOf,
  sumOf,
  withMonth,
  withRecorded,
  type Day,
  type Entry,
  type Member,
  type MonthBitmap,
} from '@daymark/rules';
import { countedDays } from '../audit/snapshots';
import { entryOf, plainDailyEntry, withdrawalKey, type LedgerEntry } from '../change';
import type { Stored } from '../codec/record';
import type { History } from '../mysql/history.repository';
import type { Months } from '../mysql/month.repository';
import { ADJUSTMENT_REASON } from '../slow/month-restorer';
import type { Receipt } from './receipt';

/** Behind every fact that a change usually has, and so after the entries of the same version. */
const FIRST_INDEX = 512;

/** A member as MySQL has them, and what Redis knows of them since. */
export interface Gap {
  readonly history: History;
  /** The whole ledger. */
  readonly entries: readonly LedgerEntry[];
  readonly target: Stored;
  readonly receipts: readonly Receipt[];
  /** The days whose day bitmaps have the member. */
  readonly bits: readonly Day[];
}

/** What takes MySQL across a gap. */
export interface Bridge extends Months {
  /** The target, with all months. */
  readonly after: Member;
  /** They add up to what the balance has changed by. */
  readonly recovered: readonly LedgerEntry[];
  /** What goes into the ledger's table: those of `recovered` that no month carries, and undone days' rewards. */
  readonly rows: readonly LedgerEntry[];
}

export function bridge(gap: Gap, at: number, today: Day): Bridge {
  const { history, entries, target, receipts } = gap;
  const { member, version } = target;
  const keys = new Set(entries.map(({ key }) => key));
  // A change whose fence was taken over can have two receipts.
  const recovered = [...new Map(receipts.map((receipt) => [receipt.version, receipt])).values()]
    .filter((receipt) => receipt.version > history.version && receipt.version <= version)
    .flatMap((receipt) => receipt.entries.filter(({ key }) => !keys.has(key)));
  let index = FIRST_INDEX;
  const book = (entry: Entry): number => recovered.push(entryOf({ at, by: '', version }, entry, index++));
  const standIns = [
    ...lostUndos(member, [...entries, ...recovered]),
    ...lostExcuses(member, [...entries, ...recovered], today),
  ];
  for (const entry of standIns) book({ ...entry, reason: ADJUSTMENT_REASON });

  const months = monthsAcross(gap);
  const isUndone = (day: Day): boolean => recovered.some((entry) => entry.kind === 'undo' && entry.day === day);
  const rewards = new Map([...history.rewards].filter(([day]) => isCounted(months, day) && !isUndone(day)));
  const undoneRewards = entries.filter(
    ({ key, day }) => key === dailyKey(day, 0) && history.rewards.has(day) && !rewards.has(day),
  );

  // A record tells what its latest day paid, which an undo must be able to take back.
  const { lastDay: day, lastParts, undone } = member;
  const plain: LedgerEntry[] = [];
  const isNew = day !== null && (!isCounted(history.member.months, day) || isUndone(day));
  if (isNew && !recovered.some(({ kind }) => kind === 'merge')) {
    const undos = undone.filter((other) => other === day).length;
    for (const { kind, points } of lastParts ?? []) {
      const key = kind === 'daily' ? dailyKey(day, undos) : `outage:${day}:${undos}`;
      if ((kind !== 'daily' && kind !== 'outage') || keys.has(key) || recovered.some((it) => it.key === key)) continue;
      if (key === dailyKey(day, 0)) plain.push(plainDailyEntry(day, points));
      else book({ key, kind, day, points });
    }
  }
  for (const entry of plain) rewards.set(entry.day, { points: entry.points });

  const points = member.points - history.member.points - sumOf(recovered) - sumOf(plain);
  if (points !== 0) book({ kind: 'adjustment', day: today, points, reason: ADJUSTMENT_REASON });

  const repaid = new Set([...plain, ...undoneRewards].map((entry) => monthOf(entry.day)));
  return {
    after: { ...member, months, heldFrom: null, tail: null },
    months: months.filter(
      (bitmap) => repaid.has(bitmap.month) || !isDeepStrictEqual(bitmap, bitmapOf(history.member.months, bitmap.month)),
    ),
    rewards,
    recovered: [...recovered, ...plain],
    rows: [...recovered, ...undoneRewards],
  };
}

/** Whether only the day bitmaps can tell of some of the member's days, since their month has been archived. */
export function needsBits(gap: Pick<Gap, 'history' | 'target'>): boolean {
  const { member } = gap.target;
  return member.heldFrom !== null && countedDays(monthsAcross({ ...gap, bits: [] })).length < recordedDaysOf(member);
}

/** The record decides the months that it holds. The others can only have gained days. */
function monthsAcross({ history, target: { member }, bits }: Pick<Gap, 'history' | 'target' | 'bits'>): MonthBitmap[] {
  let months = history.member.months.map((row) => (holds(member, row.month) ? bitmapOf([], row.month) : row));
  for (const bitmap of member.months) months = withMonth(months, mergeBitmaps(bitmapOf(months, bitmap.month), bitmap));
  const { firstDay, lastDay } = member;
  if (firstDay === null || lastDay === null) return months;
  for (const day of [firstDay, lastDay, ...bits]) {
    const isArchived = !holds(member, monthOf(day)) && firstDay <= day && day <= lastDay;
    if (isArchived && !isCounted(months, day)) months = withRecorded(months, day, 'checked');
  }
  return months;
}

function lostUndos({ undone }: Member, ledger: readonly LedgerEntry[]): Entry[] {
  return [...groupBy(undone, (day) => day)].flatMap(([day, undos]) => {
    const known = ledger.filter((entry) => entry.kind === 'undo' && entry.day === day).length;
    return undos.slice(known).map((): Entry => ({ kind: 'undo', day, points: 0 }));
  });
}

/** The entries that leave the ledger with the record's excuses, as far back as the record keeps any. */
function lostExcuses({ excuses, heldFrom }: Member, ledger: readonly LedgerEntry[], day: Day): Entry[] {
  const keys = new Set(ledger.map(({ key }) => key));
  const lacking = [...excuses];
  const withdrawals: Entry[] = [];
  for (const { kind, key, from, to } of ledger) {
    const stands = kind === 'zone_move' || (kind === 'excuse' && !keys.has(withdrawalKey(key)));
    if (!stands || from === undefined || to === undefined) continue;
    const index = lacking.findIndex((range) => range.from === from && range.to === to);
    if (index >= 0) lacking.splice(index, 1);
    else if (kind === 'excuse' && (heldFrom === null || to >= firstDayOf(heldFrom))) {
      withdrawals.push({ key: withdrawalKey(key), kind: 'excuse_withdrawn', day, points: 0, from, to });
    }
  }
  return [...withdrawals, ...lacking.map((range): Entry => ({ kind: 'excuse', day, points: 0, ...range }))];
}
