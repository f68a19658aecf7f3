import { ByteReader, ByteWriter } from '@daymark/common';
import {
  draftOf,
  isPlain,
  monthOf,
  NEW_MEMBER,
  parseDay,
  type Day,
  type Member,
  type Month,
  type MonthBitmap,
} from '@daymark/rules';
import { PARTS } from './record-parts';

/** A member as stored. Every change raises the version. */
export interface Stored {
  readonly member: Member;
  readonly version: number;
}

export const NOT_STORED: Stored = { member: NEW_MEMBER, version: 0 };
export const NO_RECORD: Buffer = Buffer.alloc(0);

// A record begins with a varint: the format in its two lowest bits, then a flag for each part that is present.
// Format 0 is never used, since a first byte of 0 stands for a fenced member in Redis. A reader of format 1 passes over
// flags that it does not know, which is why the later parts need format 2. A reader of format 2 refuses them.
const FORMAT = 2;
const FORMAT_BITS = 2;

/** Days within 22 years of this one take two bytes. Other days and months are written relative to the record's first. */
const BASE_DAY = parseDay('2035-01-01');
const out = new ByteWriter();

export function encodeRecord({ member, version }: Stored): Buffer {
  const day = member.lastDay ?? member.settledThrough;
  let flags = 0;
  for (let index = 0; index < PARTS.length; index++) if (PARTS[index]?.isPresent(member)) flags |= 1 << index;
  out.length = 0;
  out.varint((flags << FORMAT_BITS) | FORMAT).varint(version);
  out.signed(day - BASE_DAY).varint(member.points);
  for (let index = 0; flags >> index > 0; index++) if (flags & (1 << index)) PARTS[index]?.write(out, member, day);
  for (const bitmap of member.months) writeBitmap(bitmap, monthOf(day));
  return out.take();
}

/** An empty record stands for a member who is not stored. */
export function decodeRecord(record: Buffer): Stored {
  if (record.length === 0) return NOT_STORED;
  const input = new ByteReader(record);
  const head = input.varint();
  const [format, flags] = [head & ((1 << FORMAT_BITS) - 1), head >> FORMAT_BITS];
  if (format < 1 || format > FORMAT || head >= 2 ** (PARTS.length + FORMAT_BITS)) {
    throw new Error("A member's record has a format that this version of Daymark does not know");
  }
  const version = input.varint();
  const day = (BASE_DAY + input.signed()) as Day;
  const months: MonthBitmap[] = [];
  const member = draftOf(NEW_MEMBER);
  member.settledThrough = day;
  member.points = input.varint();
  member.months = months;
  for (let index = 0; flags >> index > 0; index++)
    if (flags & (1 << index)) PARTS[index]?.read(input, member, day, format);
  while (!input.isDone) months.push(readBitmap(input, monthOf(day)));
  // Format 1 kept only the sum of what the latest day paid.
  if (format === 1 && member.lastDay !== null) member.lastParts = null;
  return { member, version };
}

function writeBitmap(bitmap: MonthBitmap, base: Month): void {
  const { month, counted, madeUp, frozen, paidDays } = bitmap;
  out.signed((month - base) * 2 + (isPlain(bitmap) ? 0 : 1)).uint(counted, 4);
  if (!isPlain(bitmap)) out.varint(madeUp).varint(frozen).varint(paidDays);
}

function readBitmap(input: ByteReader, base: Month): MonthBitmap {
  const head = input.signed();
  const month = (base + (head >> 1)) as Month;
  const counted = input.uint(4);
  if ((head & 1) === 0) return { month, counted, madeUp: 0, frozen: 0, paidDays: 0 };
  return { month, counted, madeUp: input.varint(), frozen: input.varint(), paidDays: input.varint() };
}
