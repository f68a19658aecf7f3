import type { Program } from '@daymark/program';
import {
  addDays,
  bitmapOf,
  DAY_MS,
  daysIn,
  mergeBitmaps,
  span,
  withMonth,
  type Day,
  type MonthBitmap,
  type UserId,
} from '@daymark/rules';
import type { PlainReward } from '../codec/month-rewards';
import { decodeRecord, type Stored } from '../codec/record';
import { dayBitmapsFrom } from '../redis/shard';

/** No real day lies further from 1970. */
const MAX_DAY = 3_000_000;

/** What Redis held for a user at one instant. Nothing in it is taken to be well-formed. */
export interface RedisSnapshot {
  readonly userId: UserId;
  /** `uncached` is absent from a cold shard, which says nothing about the member. */
  readonly state: 'present' | 'fenced' | 'absent' | 'uncached';
  readonly value: Buffer | null;
  readonly record: Buffer;
  /** Null unless the member has a slot that the shard is known to have given out. */
  readonly slot: number | null;
  /** The day bitmaps that were read, and those of them in which the member's bit is set. */
  readonly askedDays: readonly Day[];
  readonly setDays: readonly Day[];
}

export interface RowSnapshot {
  readonly record: Buffer;
  /** Null if the record cannot be read. */
  readonly stored: Stored | null;
  /** Whether the columns that repeat parts of the record agree with it. */
  readonly isSound: boolean;
}

export interface MonthSnapshot {
  readonly bitmap: MonthBitmap;
  /** The packed daily rewards, in the order of the counted days. */
  readonly paid: readonly (PlainReward | null)[];
  readonly isSound: boolean;
}

/** What MySQL held for a user. */
export interface MysqlSnapshot {
  row: RowSnapshot | null;
  readonly months: MonthSnapshot[];
  /** The sum of the ledger's rows. Null if there is none, or the ledger was not read. */
  ledgerSum: number | null;
}

export function emptySnapshot(): MysqlSnapshot {
  return { row: null, months: [], ledgerSum: null };
}

export function hasRows({ row, months, ledgerSum }: MysqlSnapshot): boolean {
  return row !== null || months.length > 0 || ledgerSum !== null;
}

/** Null if the bytes are no record. */
export function readRecord(record: Buffer): Stored | null {
  try {
    const stored = decodeRecord(record);
    const { firstDay, lastDay, settledThrough } = stored.member;
    const hasRealDays = [firstDay, lastDay, settledThrough].every((day) => Math.abs(day ?? 0) < MAX_DAY);
    return stored.version > 0 && hasRealDays ? stored : null;
  } catch {
    return null;
  }
}

/** A month can have a row in each of the two tables. */
export function bitmapsIn(months: readonly MonthSnapshot[]): MonthBitmap[] {
  return months.reduce<MonthBitmap[]>(
    (all, { bitmap }) => withMonth(all, mergeBitmaps(bitmapOf(all, bitmap.month), bitmap)),
    [],
  );
}

export function countedDays(months: readonly MonthBitmap[]): Day[] {
  return months.flatMap(({ month, counted }) => daysIn(month, counted));
}

/** No later day has begun in any zone. */
export function latestToday(program: Program): Day {
  return addDays(Math.floor(program.now() / DAY_MS) as Day, 1);
}

export function daysWithBitmaps(program: Program): Day[] {
  return span(dayBitmapsFrom(program), latestToday(program));
}
