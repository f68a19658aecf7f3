import { chunks } from '@daymark/common';
import { RedisStore } from '@daymark/redis';
import { firstDayOf, lastDayOf, span, type Day, type Month, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Position } from '../outbox/position';
import installLua from './lua/install.lua';
import scanLua from './lua/scan.lua';
import shortenLua from './lua/shorten.lua';
import { BUCKET_COUNT, place } from './placement';
import { parseValue, recordScript, slotOf, type Value } from './record-script';
import { bucketKey, dayKey, guardOf, positionIn, type Shard } from './shard';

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
  readonly shard: Shard;
  readonly position: Position;
  readonly members: readonly ScannedMember[];
}

export interface BucketRange {
  readonly first: number;
  readonly count: number;
}

/** Cuts a shard into pieces that Redis reads in about a millisecond. */
export function bucketRanges({ slots }: Shard): BucketRange[] {
  if (slots === 0) return [];
  const size = Math.min(Math.ceil((MEMBERS_PER_SCAN * BUCKET_COUNT) / slots), MAX_BUCKETS_PER_SCAN);
  return Array.from({ length: Math.ceil(BUCKET_COUNT / size) }, (_, index) => ({
    first: index * size,
    count: Math.min(size, BUCKET_COUNT - index * size),
  }));
}

/** Reads and writes many records at once, for jobs. Null always means that the shard has changed. */
@Injectable()
export class BulkRecordRepository {
  constructor(private readonly redis: RedisStore) {}

  async scan(shard: Shard, { first, count }: BucketRange): Promise<Scanned | null> {
    const keys = [shard.meta, ...Array.from({ length: count }, (_, index) => bucketKey(shard, first + index))];
    const reply = await this.redis.run<[number, ...Buffer[]] | null>(SCAN, keys, guardOf(shard));
    if (reply === null) return null;
    const members: ScannedMember[] = [];
    for (let index = 1; index < reply.length; index += 2) {
      const [userId, value] = [reply[index], reply[index + 1]] as [Buffer, Buffer];
      members.push({ userId: userId.toString() as UserId, slot: slotOf(value), ...parseValue(value) });
    }
    return { shard, position: positionIn(shard, reply[0]), members };
  }

  /** Leaves alone the members who are in Redis already, since their records are at least as new. */
  async install(shard: Shard, members: readonly Installable[]): Promise<true | null> {
    for (let rest = members; rest.length > 0;) {
      const bitmaps = dayBitmapsOf(rest);
      const buckets = rest.map(({ userId }) => bucketKey(shard, place(userId).bucket));
      const keys = [shard.meta, ...buckets, ...[...bitmaps.keys()].map((day) => dayKey(shard, day))];
      const records = rest.flatMap(({ userId, record }) => [userId, record]);
      const args = [...guardOf(shard), rest.length, ...records, ...bitmaps.values()];
      const present = await this.redis.run<number[] | null>(INSTALL, keys, args);
      if (present === null) return null;
      rest = present.length === 0 ? [] : rest.filter((_, index) => !present.includes(index));
    }
    return true;
  }

  /** Returns how many of the records had changed meanwhile. */
  async shorten(
    shard: Shard,
    members: readonly { userId: UserId; record: Buffer; shorter: Buffer }[],
  ): Promise<number> {
    let changed = 0;
    for (const part of chunks(members, MEMBERS_PER_SHORTEN)) {
      const keys = part.map(({ userId }) => bucketKey(shard, place(userId).bucket));
      const args = part.flatMap(({ userId, record, shorter }) => [userId, record, shorter]);
      changed += await this.redis.run<number>(SHORTEN, keys, args);
    }
    return changed;
  }

  async dropDayBitmaps(shard: Shard, month: Month): Promise<void> {
    const keys = span(firstDayOf(month), lastDayOf(month)).map((day) => dayKey(shard, day));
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
