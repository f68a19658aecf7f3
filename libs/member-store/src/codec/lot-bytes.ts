import { ByteReader, ByteWriter } from '@daymark/common';
import { addMonths, sumOf, type Lot, type Month } from '@daymark/rules';

// Every member of a program with expiry has these bytes, so they are few. The last lot holds the rest of the balance.
// Each other is one varint: its points, whether two or more follow, and whether the gap to the next is a new one.

/** Yearly lots all end in December. */
function usualGap(first: Month): number {
  return first % 12 === 11 ? 12 : 1;
}

export function writeLots(out: ByteWriter, lots: readonly Lot[], base: Month): void {
  const first = lots[0]?.through ?? base;
  out.signed((first - base) * 2 + Number(lots.length > 1));
  let gap = usualGap(first);
  for (const [index, { through, points }] of lots.slice(0, -1).entries()) {
    const next = (lots[index + 1]?.through ?? through) - through;
    out.varint(points * 4 + Number(index < lots.length - 2) * 2 + Number(next !== gap));
    if (next !== gap) out.varint((gap = next));
  }
}

export function readLots(input: ByteReader, balance: number, base: Month): Lot[] {
  const head = input.signed();
  const lots: Lot[] = [];
  let through = addMonths(base, head >> 1);
  for (let isLast = (head & 1) === 0, gap = usualGap(through); !isLast; through = addMonths(through, gap)) {
    const packed = input.varint();
    lots.push({ through, points: Math.floor(packed / 4) });
    isLast = packed % 4 < 2;
    if (packed % 2 === 1) gap = input.varint();
  }
  return [...lots, { through, points: balance - sumOf(lots) }];
}
