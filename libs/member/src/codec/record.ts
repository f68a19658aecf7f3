import { groupBy, ZONE_NAMES } from '@daymark/common';
import {
  longestOf,
  monthOf,
  NEW_MEMBER,
  parseDay,
  type Day,
  type DayRange,
  type Member,
  type Month,
  type MonthMarks,
} from '@daymark/rules';
import { ByteReader, ByteWriter } from './bytes';

/** A member as stored. Every change raises the version. */
export interface Stored {
  readonly member: Member;
  readonly version: number;
}

export const NOT_STORED: Stored = { member: NEW_MEMBER, version: 0 };
export const NO_RECORD: Buffer = Buffer.alloc(0);

// A record begins with a varint: the format in its two lowest bits, then a flag for each part that is present.
// Format 0 is never used, since a first byte of 0 marks a busy member in Redis.
const FORMAT = 1;
const FORMAT_MASK = 0b11;
const DAYS = 1 << 2;
const ZONE = 1 << 3;
const SETTLED = 1 << 4;
const HELD_FROM = 1 << 5;
const HOLDINGS = 1 << 6;
const REMINDED = 1 << 7;
const HIGH_WATER = 1 << 8;
const MOVE = 1 << 9;
const MAKE_UPS = 1 << 10;
const EXCUSES = 1 << 11;
const UNDONE = 1 << 12;

/** Days within 22 years of this one take two bytes. Other days and months are written relative to the record's first. */
const BASE_DAY = parseDay('2035-01-01');
const UNLISTED_ZONE = 0;
const zoneNumbers = new Map(ZONE_NAMES.map((name, index) => [name, index + 1]));
const out = new ByteWriter();

function flagsOf(member: Member): number {
  return (
    FORMAT |
    (member.lastDay !== null ? DAYS : 0) |
    (member.zone !== null ? ZONE : 0) |
    (member.lastDay !== null && member.lastDay !== member.settledThrough ? SETTLED : 0) |
    (member.heldFrom !== null ? HELD_FROM : 0) |
    (member.freezes > 0 || member.makeUpCards > 0 ? HOLDINGS : 0) |
    (member.reminded ? REMINDED : 0) |
    (member.paidStreak !== longestOf(member) || member.undoneStreak > 0 ? HIGH_WATER : 0) |
    (member.excusedMoveAt !== null ? MOVE : 0) |
    (member.makeUps !== null ? MAKE_UPS : 0) |
    (member.excuses.length > 0 ? EXCUSES : 0) |
    (member.undone.length > 0 ? UNDONE : 0)
  );
}

export function encodeRecord({ member, version }: Stored): Buffer {
  const flags = flagsOf(member);
  const day = member.lastDay ?? member.settledThrough;
  const month = monthOf(day);
  out.length = 0;
  out
    .varint(flags)
    .varint(version)
    .signed(day - BASE_DAY)
    .varint(member.points);
  if (flags & DAYS) {
    out
      .varint(day - (member.firstDay ?? day))
      .varint(member.totalDays)
      .varint(member.lastPaid);
    out.varint(member.streak).varint(member.longestEnded);
  }
  if (member.zone !== null) writeZone(member.zone);
  if (flags & SETTLED) out.signed(member.settledThrough - day);
  if (member.heldFrom !== null) out.signed(member.heldFrom - month);
  if (flags & HOLDINGS) out.varint(member.freezes).varint(member.makeUpCards);
  if (flags & HIGH_WATER) out.varint(member.paidStreak).varint(member.undoneStreak);
  if (member.excusedMoveAt !== null) out.varint(member.excusedMoveAt);
  if (member.makeUps !== null) out.signed(member.makeUps.month - month).varint(member.makeUps.count);
  if (flags & EXCUSES) {
    out.varint(member.excuses.length);
    for (const { from, to } of member.excuses) out.signed(from - day).varint(to - from);
  }
  if (flags & UNDONE) {
    const undos = groupBy(member.undone, (undone) => undone);
    out.varint(undos.size);
    for (const [undone, { length }] of undos) out.signed(undone - day).varint(length);
  }
  for (const marks of member.months) writeMonth(marks, month);
  return out.take();
}

function writeZone(zone: string): void {
  const number = zoneNumbers.get(zone) ?? UNLISTED_ZONE;
  out.varint(number);
  if (number === UNLISTED_ZONE) out.text(zone);
}

function writeMonth({ month, counted, madeUp, frozen, paidDays }: MonthMarks, base: Month): void {
  const isPlain = madeUp === 0 && frozen === 0 && paidDays === 0;
  out.signed((month - base) * 2 + (isPlain ? 0 : 1)).uint(counted, 4);
  if (!isPlain) out.varint(madeUp).varint(frozen).varint(paidDays);
}

/** An empty record stands for a member who is not stored. */
export function decodeRecord(record: Buffer): Stored {
  if (record.length === 0) return NOT_STORED;
  const input = new ByteReader(record);
  const flags = input.varint();
  if ((flags & FORMAT_MASK) !== FORMAT)
    throw new Error(`A member's record has the unknown format ${flags & FORMAT_MASK}`);
  const version = input.varint();
  const day = (BASE_DAY + input.signed()) as Day;
  const month = monthOf(day);
  const numberIf = (flag: number): number => (flags & flag ? input.varint() : 0);
  const readDay = (): Day => (day + input.signed()) as Day;
  const readMonth = (): Month => (month + input.signed()) as Month;

  const points = input.varint();
  const firstDay = flags & DAYS ? ((day - input.varint()) as Day) : null;
  const totalDays = numberIf(DAYS);
  const lastPaid = numberIf(DAYS);
  const streak = numberIf(DAYS);
  const longestEnded = numberIf(DAYS);
  const zone = flags & ZONE ? (ZONE_NAMES[input.varint() - 1] ?? input.text()) : null;
  const settledThrough = flags & SETTLED ? readDay() : day;
  const heldFrom = flags & HELD_FROM ? readMonth() : null;
  const freezes = numberIf(HOLDINGS);
  const makeUpCards = numberIf(HOLDINGS);
  const paidStreak = flags & HIGH_WATER ? input.varint() : Math.max(streak, longestEnded);
  const undoneStreak = numberIf(HIGH_WATER);
  const excusedMoveAt = flags & MOVE ? input.varint() : null;
  const makeUps = flags & MAKE_UPS ? { month: readMonth(), count: input.varint() } : null;
  const excuses = flags & EXCUSES ? input.list(() => rangeOf(readDay(), input.varint())) : [];
  const undone = flags & UNDONE ? input.list(() => repeat(readDay(), input.varint())).flat() : [];
  const months: MonthMarks[] = [];
  while (!input.isDone) months.push(readMarks(input, month));

  const member: Member = {
    zone,
    firstDay,
    lastDay: flags & DAYS ? day : null,
    settledThrough,
    streak,
    longestEnded,
    totalDays,
    points,
    lastPaid,
    freezes,
    makeUpCards,
    paidStreak,
    undoneStreak,
    reminded: (flags & REMINDED) !== 0,
    excusedMoveAt,
    makeUps,
    heldFrom,
    months,
    excuses,
    undone,
  };
  return { member, version };
}

function rangeOf(from: Day, length: number): DayRange {
  return { from, to: (from + length) as Day };
}

function repeat(day: Day, times: number): Day[] {
  return Array<Day>(times).fill(day);
}

function readMarks(input: ByteReader, base: Month): MonthMarks {
  const head = input.signed();
  const month = (base + (head >> 1)) as Month;
  const counted = input.uint(4);
  if ((head & 1) === 0) return { month, counted, madeUp: 0, frozen: 0, paidDays: 0 };
  return { month, counted, madeUp: input.varint(), frozen: input.varint(), paidDays: input.varint() };
}
