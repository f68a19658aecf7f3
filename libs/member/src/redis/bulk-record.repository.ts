import { chunks } from '@daymark/common';
import type { Position } from '@daymark/outbox';
import { RedisStore } from '@daymark/redis';
import { firstDayOf, lastDayOf, span, type Day, type Month, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import installLua from './lua/install.lua';
import scanLua from './lua/scan.lua';
import shortenLua from './lua/shorten.lua';
import { BUCKET_COUNT, place } from './placement';
import { parseValue, recordScript, slotOf, type Value } from './record-script';
import { guardOf, bucketKey, dayKey, positionIn, type Space } from './space';

const INSTALL = recordScript(installLua);
const SCAN = recordScript(scanLua);
const SHORTEN = recordScript(shortenLua);

const MEMBERS_PER_SCAN = 500;
/** Each searches a listpack twice, so at ten million members this many take Redis about a millisecond. */
const MEMBERS_PER_SHORTEN = 160;
const MAX_BUCKETS_PER_SCAN = 512;

export interface Installable {
  readonly userId: UserId;
  readonly record: Buffer;
  /** The day bitmaps in which the member's bit is set. */
  readonly days: readonly Day[];
}

export interface ScannedMember extends Value {
  readonly userId: UserId;
  readonly slot: number;
}

export interface Scanned {
  readonly space: Space;
  readonly position: Position;
  readonly members: readonly ScannedMember[];
}

export interface BucketRange {
  readonly first: number;
  readonly count: number;
}

/** Cuts a space into pieces that Redis reads in about a millisecond. */
export function bucketRanges({ slots }: Space): BucketRange[] {
  if (slots === 0) return [];
  const size = Math.min(Math.ceil((MEMBERS_PER_SCAN * BUCKET_COUNT) / slots), MAX_BUCKETS_PER_SCAN);
  return Array.from({ length: Math.ceil(BUCKET_COUNT / size) }, (_, index) => ({
    first: index * size,
    count: Math.min(size, BUCKET_COUNT - index * size),
  }));
}

/** Reads and writes many records at once, for jobs. Null always means that the space has changed. */
@Injectable()
export class BulkRecordRepository {
  constructor(private readonly redis: RedisStore) {}

  async scan(space: Space, { first, count }: BucketRange): Promise<Scanned | null> {
    const keys = [space.meta, ...Array.from({ length: count }, (_, index) => bucketKey(space, first + index))];
    const reply = await this.redis.run<[number, ...Buffer[]] | null>(SCAN, keys, guardOf(space));
    if (reply === null) return null;
    const members: ScannedMember[] = [];
    for (let index = 1; index < reply.length; index += 2) {
      const [userId, value] = [reply[index], reply[index + 1]] as [Buffer, Buffer];
      members.push({ userId: userId.toString() as UserId, slot: slotOf(value), ...parseValue(value) });
    }
    return { space, position: positionIn(space, reply[0]), members };
  }

  /** Leaves alone the members who are in Redis already, since their records are at least as new. */
  async install(space: Space, members: readonly Installable[]): Promise<true | null> {
    for (let rest = members; rest.length > 0;) {
      const bitmaps = dayBitmapsOf(rest);
      const buckets = rest.map(({ userId }) => bucketKey(space, place(userId).bucket));
      const keys = [space.meta, ...buckets, ...[...bitmaps.keys()].map((day) => dayKey(space, day))];
      const records = rest.flatMap(({ userId, record }) => [userId, record]);
      const args = [...guardOf(space), rest.length, ...records, ...bitmaps.values()];
      const present = await this.redis.run<number[] | null>(INSTALL, keys, args);
      if (present === null) return null;
      rest = present.length === 0 ? [] : rest.filter((_, index) => !present.includes(index));
    }
    return true;
  }

  /** Returns how many of the records had changed meanwhile. */
  async shorten(
    space: Space,
    members: readonly { userId: UserId; record: Buffer; shorter: Buffer }[],
  ): Promise<number> {
    let changed = 0;
    for (const part of chunks(members, MEMBERS_PER_SHORTEN)) {
      const keys = part.map(({ userId }) => bucketKey(space, place(userId).bucket));
      const args = part.flatMap(({ userId, record, shorter }) => [userId, record, shorter]);
      changed += await this.redis.run<number>(SHORTEN, keys, args);
    }
    return changed;
  }

  async dropDayBitmaps(space: Space, month: Month): Promise<void> {
    const keys = span(firstDayOf(month), lastDayOf(month)).map((day) => dayKey(space, day));
    await this.redis.use((client) => client.unlink(keys));
  }
}

/** For each day, a bit for each member, the first member in the top bit, padded to 32. */
function dayBitmapsOf(members: readonly Installable[]): Map<Day, Buffer> {
  const bitmaps = new Map<Day, Buffer>();
  for (const [index, { days }] of members.entries()) {
    for (const day of days) {
      let bits = bitmaps.get(day);
      if (!bits) bitmaps.set(day, (bits = Buffer.alloc(4 * Math.ceil(members.length / 32))));
      bits[index >> 3] = (bits[index >> 3] ?? 0) | (128 >> (index & 7));
    }
  }
  return bitmaps;
}
