import { ByteReader } from '@daymark/common';
import { asBuffer, monthFromColumn } from '@daymark/database';
import { bitOf, countBits, lastDayOf } from '@daymark/rules';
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

export interface RawMonth {
  readonly user_id: Uint8Array;
  readonly month: Integer;
  readonly sign_record: Integer;
  readonly made_up: Integer;
  readonly frozen: Integer;
  readonly sign_days: Integer;
  readonly paid_days: Integer;
  readonly rewards: Uint8Array;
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
  const paid = readPaid(asBuffer(row.rewards));
  const isSound =
    paid !== null &&
    counted === Number(row.sign_record) &&
    madeUp === Number(row.made_up) &&
    frozen === Number(row.frozen) &&
    countBits(counted) === Number(row.sign_days);
  return { bitmap: { month, counted, madeUp, frozen, paidDays: Number(row.paid_days) }, paid: paid ?? [], isSound };
}

/** Unlike `unpackRewards`, it does not rely on the row's days. Null if the bytes are damaged. */
function readPaid(packed: Buffer): (number | null)[] | null {
  const input = new ByteReader(packed);
  const values: number[] = [];
  try {
    while (!input.isDone) values.push(input.varint());
  } catch {
    return null;
  }
  return values.every(Number.isSafeInteger) ? values.map((value) => (value === 0 ? null : value - 1)) : null;
}
