import { asBuffer, monthFromColumn } from '@daymark/database';
import { bitOf, countBits, daysIn, lastDayOf, type Day } from '@daymark/rules';
import {
  packedIn,
  unpackRewards,
  type PackedRewards,
  type PlainReward,
  type RewardColumns,
} from '../codec/month-rewards';
import { readRecord, type MonthSnapshot, type RowSnapshot } from './snapshots';

type Integer = number | bigint;

export interface RawMember {
  readonly user_id: Uint8Array;
  readonly record: Uint8Array;
  readonly version: Integer;
  readonly points: Integer;
  readonly total_days: Integer;
  readonly streak: Integer;
}

export interface RawMonth extends RewardColumns {
  readonly user_id: Uint8Array;
  readonly month: Integer;
  readonly sign_record: Integer;
  readonly made_up: Integer;
  readonly frozen: Integer;
  readonly sign_days: Integer;
  readonly paid_days: Integer;
}

export function toRowSnapshot(row: RawMember): RowSnapshot {
  const record = asBuffer(row.record);
  const stored = readRecord(record);
  const isSound =
    stored?.version === Number(row.version) &&
    stored.member.points === Number(row.points) &&
    stored.member.totalDays === Number(row.total_days) &&
    stored.member.streak === Number(row.streak);
  return { record, stored, isSound };
}

export function toMonthSnapshot(row: RawMonth): MonthSnapshot {
  const month = monthFromColumn(Number(row.month));
  const everyDay = 2 * bitOf(lastDayOf(month)) - 1;
  const counted = Number(row.sign_record) & everyDay;
  const [madeUp, frozen] = [Number(row.made_up) & counted, Number(row.frozen) & everyDay];
  const paid = readPaid(daysIn(month, counted), packedIn(row));
  const isSound =
    paid !== null &&
    counted === Number(row.sign_record) &&
    madeUp === Number(row.made_up) &&
    frozen === Number(row.frozen) &&
    countBits(counted) === Number(row.sign_days);
  // Damaged bookings take no points with them.
  const saved = paid ?? readPaid([], { ...packedIn(row), bookings: Buffer.alloc(0) }) ?? [];
  return { bitmap: { month, counted, madeUp, frozen, paidDays: Number(row.paid_days) }, paid: saved, isSound };
}

/** Null if the bytes are damaged. */
function readPaid(days: readonly Day[], packed: PackedRewards): (PlainReward | null)[] | null {
  try {
    return unpackRewards(days, packed);
  } catch {
    return null;
  }
}
