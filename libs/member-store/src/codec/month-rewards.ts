import { ByteReader, ByteWriter } from '@daymark/common';
import { asBuffer } from '@daymark/database';
import { bitOf, DAY_MS, startOf, type Day } from '@daymark/rules';
import type { Change } from '../change';

const SECONDS_PER_HOUR = 3600;
const HOUR_MS = SECONDS_PER_HOUR * 1000;
/** Bytes with which no time begins. */
const HEADING = 0xff;
const NO_BOOKING = 0xfe;
/** Two bytes, in steps of two seconds, reach this far, which is over 36 hours. */
const MAX_SECONDS = 2 * (NO_BOOKING << 8);

/** What most days of a member's month have in common. */
interface Heading {
  /** The number of the key's name. */
  readonly author: number;
  readonly multiplier: number;
  /** From the day's midnight in UTC to where the seconds count from. */
  readonly hour: number;
}

export interface Booking extends Heading {
  readonly second: number;
}

/** A daily reward that is stored with its day. One from 7b4c624 has no booking. */
export interface PlainReward {
  readonly points: number;
  readonly booking?: Booking;
}

/**
 * Three columns of a month's row. A day takes about three bytes, and the first two can grow in SQL.
 * - `rewards`, oldest day first: a varint of the points plus 1, or 0.
 * - `bookings`, latest day first: half the second in two bytes, or `NO_BOOKING`. A heading holds for the days that
 *   follow it. It may end before the oldest days.
 * - `oddSeconds`: a bit for each day whose second is odd.
 */
export interface PackedRewards {
  readonly rewards: Buffer;
  readonly bookings: Buffer;
  readonly oddSeconds: number;
}

export interface RewardColumns {
  readonly rewards: Uint8Array;
  readonly bookings: Uint8Array;
  readonly odd_seconds: number | bigint;
}

const out = new ByteWriter();

export function packedIn(row: RewardColumns): PackedRewards {
  return { rewards: asBuffer(row.rewards), bookings: asBuffer(row.bookings), oddSeconds: Number(row.odd_seconds) };
}

/** Counts from the start of the member's day where it can, so that days in a row share a heading. */
export function bookingOf({ program, after, at }: Change, day: Day, author: number, multiplier = 1): Booking {
  const offset = Math.floor(at / 1000) - (day * DAY_MS) / 1000;
  const usual = Math.floor((startOf(day, after.zone, program.rules) - day * DAY_MS) / HOUR_MS);
  const fromUsual = offset - usual * SECONDS_PER_HOUR;
  const hour = fromUsual >= 0 && fromUsual < MAX_SECONDS ? usual : Math.floor(offset / SECONDS_PER_HOUR);
  return { author, multiplier, hour, second: offset - hour * SECONDS_PER_HOUR };
}

export function instantOf(day: Day, { hour, second }: Booking): number {
  return day * DAY_MS + hour * HOUR_MS + second * 1000;
}

function writeHeading({ author, multiplier, hour }: Heading): void {
  out
    .uint(HEADING, 1)
    .varint(author)
    .varint(Math.round(multiplier * 10_000))
    .signed(hour);
}

function writeTime(booking: Booking | undefined): void {
  if (booking) out.uint(booking.second >> 1, 2);
  else out.uint(NO_BOOKING, 1);
}

function oddBit(day: Day, booking: Booking | undefined): number {
  return booking && booking.second % 2 === 1 ? bitOf(day) : 0;
}

/** `days` are the month's counted days, oldest first. */
export function packRewards(days: readonly Day[], paid: ReadonlyMap<Day, PlainReward>): PackedRewards {
  for (const day of days) out.varint((paid.get(day)?.points ?? -1) + 1);
  const rewards = out.take();

  const bookings = days.map((day) => paid.get(day)?.booking).reverse();
  let last: Heading | undefined;
  for (const booking of bookings.slice(0, bookings.findLastIndex(Boolean) + 1)) {
    if (booking && !isUnder(last, booking)) writeHeading((last = booking));
    writeTime(booking);
  }
  const oddSeconds = days.reduce((bits, day) => bits | oddBit(day, paid.get(day)?.booking), 0);
  return { rewards, bookings: out.take(), oddSeconds };
}

/** One day, in hexadecimal, to be added to a row. `time` goes in behind `heading`, which the row may begin with already. */
export function packDay(
  day: Day,
  points: number | null,
  booking: Booking,
): [reward: string, heading: string, time: string, oddSeconds: number] {
  const headingAt = 2 * out.varint((points ?? -1) + 1).length;
  writeHeading(booking);
  const timeAt = 2 * out.length;
  writeTime(booking);
  const hex = out.take().toString('hex');
  return [hex.slice(0, headingAt), hex.slice(headingAt, timeAt), hex.slice(timeAt), oddBit(day, booking)];
}

/** As many as the row has, whatever `days` it claims. Throws if the bytes are damaged. */
export function unpackRewards(days: readonly Day[], packed: PackedRewards): (PlainReward | null)[] {
  const values: number[] = [];
  for (const input = new ByteReader(packed.rewards); !input.isDone;) values.push(input.varint());
  if (!values.every(Number.isSafeInteger)) throw new RangeError('A daily reward is too large');
  const bookings = readBookings(packed.bookings);

  return values.map((value, index) => {
    if (value === 0) return null;
    const [even, day] = [bookings[values.length - 1 - index], days[index]];
    const isOdd = day !== undefined && (packed.oddSeconds & bitOf(day)) !== 0;
    return { points: value - 1, booking: even && isOdd ? { ...even, second: even.second + 1 } : even };
  });
}

function readBookings(bytes: Buffer): (Booking | undefined)[] {
  const bookings: (Booking | undefined)[] = [];
  let heading: Heading | undefined;
  for (const input = new ByteReader(bytes); !input.isDone;) {
    const first = input.uint(1);
    if (first === HEADING)
      heading = { author: input.varint(), multiplier: input.varint() / 10_000, hour: input.signed() };
    else if (first === NO_BOOKING) bookings.push(undefined);
    else if (heading) bookings.push({ second: 2 * ((first << 8) | input.uint(1)), ...heading });
    else throw new RangeError('A booking has no heading');
  }
  return bookings;
}

function isUnder(heading: Heading | undefined, { author, multiplier, hour }: Booking): boolean {
  return heading?.author === author && heading.multiplier === multiplier && heading.hour === hour;
}
