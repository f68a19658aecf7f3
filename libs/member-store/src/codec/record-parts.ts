import { groupBy, ZONE_NAMES, type ByteReader, type ByteWriter } from '@daymark/common';
import {
  addMonths,
  longestOf,
  monthOf,
  REWARD_KINDS,
  TAIL_DAYS,
  type Day,
  type Draft,
  type Member,
  type Month,
  type Zone,
} from '@daymark/rules';
import { readLots, writeLots } from './lot-bytes';

/** Fields that a record leaves out while they have their usual values. Days are written relative to `base`. */
interface Part {
  readonly isPresent: (member: Member) => boolean;
  readonly write: (out: ByteWriter, member: Member, base: Day) => unknown;
  readonly read: (input: ByteReader, member: Draft, base: Day, format: number) => unknown;
}

/** Each value of a tail's bits, and none. */
const TAILS = 2 ** TAIL_DAYS + 1;

const UNLISTED_ZONE = 0;
const zoneNumbers = new Map(ZONE_NAMES.map((name, index) => [name, index + 1]));

/** Stored by position, with a flag for each: add new parts at the end. The first five flags share the first byte. */
export const PARTS: readonly Part[] = [
  {
    isPresent: ({ lastDay }) => lastDay !== null,
    write: (out, { firstDay, totalDays, lastPaid, streak, longestEnded }, base) =>
      out
        .varint(base - (firstDay ?? base))
        .varint(totalDays)
        .varint(lastPaid)
        .varint(streak)
        .varint(longestEnded),
    read: (input, member, base) => {
      member.lastDay = base;
      member.firstDay = (base - input.varint()) as Day;
      member.totalDays = input.varint();
      member.lastPaid = input.varint();
      member.lastParts = [{ kind: 'daily', points: member.lastPaid }];
      member.streak = input.varint();
      member.longestEnded = input.varint();
      member.paidStreak = longestOf(member);
    },
  },
  {
    isPresent: ({ zone }) => zone !== null,
    write: (out, { zone }) => writeZone(out, zone),
    read: (input, member) => (member.zone = readZone(input)),
  },
  {
    isPresent: ({ lastDay, settledThrough }) => lastDay !== null && lastDay !== settledThrough,
    write: (out, { settledThrough }, base) => out.signed(settledThrough - base),
    read: (input, member, base) => (member.settledThrough = readDay(input, base)),
  },
  {
    isPresent: ({ heldFrom }) => heldFrom !== null,
    write: (out, { heldFrom, tail }, base) => out.signed(((heldFrom ?? 0) - monthOf(base)) * TAILS + (tail ?? -1) + 1),
    read: (input, member, base, format) => {
      const packed = input.signed() * (format === 1 ? TAILS : 1);
      const months = Math.floor(packed / TAILS);
      member.heldFrom = addMonths(monthOf(base), months);
      member.tail = packed === months * TAILS ? null : packed - months * TAILS - 1;
    },
  },
  {
    isPresent: ({ freezes, makeUpCards }) => freezes > 0 || makeUpCards > 0,
    write: (out, { freezes, makeUpCards }) => out.varint(freezes).varint(makeUpCards),
    read: (input, member) => ([member.freezes, member.makeUpCards] = [input.varint(), input.varint()]),
  },
  {
    isPresent: ({ reminded }) => reminded,
    write: () => null,
    read: (_, member) => (member.reminded = true),
  },
  {
    isPresent: (member) =>
      member.paidStreak !== (member.lastDay === null ? 0 : longestOf(member)) || member.undoneStreak > 0,
    write: (out, { paidStreak, undoneStreak }) => out.varint(paidStreak).varint(undoneStreak),
    read: (input, member) => ([member.paidStreak, member.undoneStreak] = [input.varint(), input.varint()]),
  },
  {
    isPresent: ({ excusedMoveAt }) => excusedMoveAt !== null,
    write: (out, { excusedMoveAt }) => out.varint(excusedMoveAt ?? 0),
    read: (input, member) => (member.excusedMoveAt = input.varint()),
  },
  {
    isPresent: ({ makeUps }) => makeUps !== null,
    write: (out, { makeUps }, base) => makeUps && out.signed(makeUps.month - monthOf(base)).varint(makeUps.count),
    read: (input, member, base) => (member.makeUps = { month: readMonth(input, base), count: input.varint() }),
  },
  {
    isPresent: ({ excuses }) => excuses.length > 0,
    write: (out, { excuses }, base) => out.list(excuses, ({ from, to }) => out.signed(from - base).varint(to - from)),
    read: (input, member, base) =>
      (member.excuses = input.list(() => {
        const from = readDay(input, base);
        return { from, to: (from + input.varint()) as Day };
      })),
  },
  {
    isPresent: ({ undone }) => undone.length > 0,
    write: (out, { undone }, base) => writeRepeats(out, undone, base),
    read: (input, member, base) => (member.undone = readRepeats(input, base) as Day[]),
  },
  // Format 1 ends here.
  {
    isPresent: ({ lots }) => lots.length > 0,
    write: (out, { lots }, base) => writeLots(out, lots, monthOf(base)),
    read: (input, member, base) => (member.lots = readLots(input, member.points, monthOf(base))),
  },
  {
    isPresent: ({ edition }) => edition > 0,
    write: (out, { edition }) => out.varint(edition),
    read: (input, member) => (member.edition = input.varint()),
  },
  {
    isPresent: ({ lastDay, lastParts }) =>
      lastDay !== null && !(lastParts?.length === 1 && lastParts[0]?.kind === 'daily'),
    write: (out, { lastParts }) => {
      out.varint(Number(lastParts !== null));
      if (lastParts) out.list(lastParts, ({ kind, points }) => out.varint(REWARD_KINDS.indexOf(kind)).varint(points));
    },
    read: (input, member) =>
      (member.lastParts =
        input.varint() === 0
          ? null
          : input.list(() => ({ kind: REWARD_KINDS[input.varint()] ?? 'daily', points: input.varint() }))),
  },
  {
    isPresent: ({ movedAt }) => movedAt !== null,
    write: (out, { movedAt }) => out.varint(movedAt ?? 0),
    read: (input, member) => (member.movedAt = input.varint()),
  },
  {
    isPresent: ({ formerZones }) => formerZones.length > 0,
    write: (out, { formerZones }) =>
      out.list(formerZones, ({ zone, leftUnder }) => writeZone(out, zone).varint(leftUnder)),
    read: (input, member) =>
      (member.formerZones = input.list(() => ({ zone: readZone(input), leftUnder: input.varint() }))),
  },
  {
    isPresent: ({ stepsAhead }) => stepsAhead.length > 0,
    write: (out, { stepsAhead }) => writeRepeats(out, stepsAhead, 0),
    read: (input, member) => (member.stepsAhead = readRepeats(input, 0)),
  },
  {
    isPresent: ({ warnedOf }) => warnedOf !== null,
    write: (out, { warnedOf }, base) => out.signed((warnedOf ?? 0) - monthOf(base)),
    read: (input, member, base) => (member.warnedOf = readMonth(input, base)),
  },
  {
    isPresent: ({ carried }) => carried !== null,
    write: (out, { carried }, base) =>
      carried &&
      out
        .varint(carried.days)
        .signed(carried.through - base)
        .varint(carried.longest),
    read: (input, member, base) => {
      const carried = { days: input.varint(), through: readDay(input, base), longest: input.varint() };
      member.carried = carried;
      if (member.lastDay === null) [member.totalDays, member.longestEnded] = [carried.days, carried.longest];
    },
  },
  {
    isPresent: ({ blockedAt }) => blockedAt !== null,
    write: (out, { blockedAt }) => out.varint(blockedAt ?? 0),
    read: (input, member) => (member.blockedAt = input.varint()),
  },
  {
    isPresent: ({ undoneTotal, undoneWeeks }) => undoneTotal > 0 || undoneWeeks.length > 0,
    write: (out, { undoneTotal, undoneWeeks }, base) =>
      out.varint(undoneTotal).list(undoneWeeks, ({ from, count }) => out.signed(from - base).varint(count)),
    read: (input, member, base) => {
      member.undoneTotal = input.varint();
      member.undoneWeeks = input.list(() => ({ from: readDay(input, base), count: input.varint() }));
    },
  },
  {
    isPresent: ({ reminder }) => reminder !== 'program',
    write: (out, { reminder }) => out.varint(typeof reminder === 'number' ? reminder + 1 : 0),
    read: (input, member) => {
      const minute = input.varint() - 1;
      member.reminder = minute < 0 ? 'none' : minute;
    },
  },
];

function readDay(input: ByteReader, base: Day): Day {
  return (base + input.signed()) as Day;
}

function readMonth(input: ByteReader, base: Day): Month {
  return (monthOf(base) + input.signed()) as Month;
}

function writeZone(out: ByteWriter, zone: Zone): ByteWriter {
  const number = zoneNumbers.get(zone ?? '') ?? UNLISTED_ZONE;
  return number === UNLISTED_ZONE ? out.varint(number).text(zone ?? '') : out.varint(number);
}

function readZone(input: ByteReader): Zone {
  return ZONE_NAMES[input.varint() - 1] ?? (input.text() || null);
}

/** Each number once, with how often it comes. */
function writeRepeats(out: ByteWriter, numbers: readonly number[], base: number): ByteWriter {
  const groups = [...groupBy(numbers, (number) => number)];
  return out.list(groups, ([number, { length }]) => out.signed(number - base).varint(length));
}

function readRepeats(input: ByteReader, base: number): number[] {
  const readGroup = (): number[] => {
    const number = base + input.signed();
    return Array<number>(input.varint()).fill(number);
  };
  return input.list(readGroup).flat();
}
