import { ByteReader, ByteWriter } from '@daymark/common';
import { daysIn, type Day, type MonthBitmap } from '@daymark/rules';

const out = new ByteWriter();

/** The daily rewards of counted days, in the order of the days, so that a check-in only appends. */
export function packRewards(rewards: readonly (number | null | undefined)[]): Buffer {
  for (const points of rewards) out.varint((points ?? -1) + 1);
  return out.take();
}

export function unpackRewards({ month, counted }: MonthBitmap, packed: Buffer): [Day, number][] {
  const input = new ByteReader(packed);
  return daysIn(month, counted).flatMap((day): [Day, number][] => {
    const value = input.isDone ? 0 : input.varint();
    return value === 0 ? [] : [[day, value - 1]];
  });
}
