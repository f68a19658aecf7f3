import { chunks } from '@daymark/common';
import { RedisStore } from '@daymark/redis';
import type { Day, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Position } from '../outbox/position';
import type { BucketRange } from '../redis/bulk-record.repository';
import scanLua from '../redis/lua/scan.lua';
import { place } from '../redis/placement';
import { parseValue, recordScript, slotOf } from '../redis/record-script';
import { bucketKey, dayKey, guardOf, positionIn, type Shard } from '../redis/shard';
import inspectLua from './lua/inspect.lua';
import reslotLua from './lua/reslot.lua';
import type { RedisSnapshot } from './snapshots';

const INSPECT = recordScript(inspectLua);
const RESLOT = recordScript(reslotLua);
const SCAN = recordScript(scanLua);

/** Keeps a script to about two milliseconds. */
const READS_PER_SCRIPT = 2000;
const SHORTEST_VALUE = 4;

export interface RedisSnapshots {
  /** How far MySQL must be to know as much. */
  readonly position: Position;
  readonly snapshots: readonly RedisSnapshot[];
}

function snapshotOf(shard: Shard, slots: number, userId: UserId, value: Buffer | null): RedisSnapshot {
  const { record, fenceToken } = parseValue(value);
  const whenMissing = shard.coldSince === null ? 'absent' : 'uncached';
  const whenThere = fenceToken === null ? 'present' : 'fenced';
  const slot = value !== null && value.length >= SHORTEST_VALUE && slotOf(value) < slots ? slotOf(value) : null;
  return { userId, state: value === null ? whenMissing : whenThere, value, record, slot, askedDays: [], setDays: [] };
}

/** Reads members' values as they are, however damaged. Null always means that the shard has changed. */
@Injectable()
export class RedisSnapshotRepository {
  constructor(private readonly redis: RedisStore) {}

  /** Each member's value and bits are of one instant. */
  async inspect(shard: Shard, userIds: readonly UserId[], askedDays: readonly Day[]): Promise<RedisSnapshots | null> {
    const bitmaps = askedDays.map((day) => dayKey(shard, day));
    const snapshots: RedisSnapshot[] = [];
    let head = 0;
    for (const part of chunks(userIds, Math.ceil(READS_PER_SCRIPT / (askedDays.length + 2)))) {
      const keys = [shard.meta, ...part.map((userId) => bucketKey(shard, place(userId).bucket)), ...bitmaps];
      const args = [...guardOf(shard), ...part];
      const reply = await this.redis.run<[number, number, ...(Buffer | null)[]] | null>(INSPECT, keys, args);
      if (reply === null) return null;
      const [partHead, slots, ...found] = reply;
      head = partHead;
      for (const [index, userId] of part.entries()) {
        const bits = found[2 * index + 1]?.toString() ?? '';
        const setDays = askedDays.filter((_, day) => bits[day] === '1');
        snapshots.push({ ...snapshotOf(shard, slots, userId, found[2 * index] ?? null), askedDays, setDays });
      }
    }
    return { position: positionIn(shard, head), snapshots };
  }

  /** Reads no bits, and takes only the first `slots` slots as given out. */
  async scan(shard: Shard, { first, count }: BucketRange, slots: number): Promise<RedisSnapshots | null> {
    const buckets = Array.from({ length: count }, (_, index) => bucketKey(shard, first + index));
    const args = guardOf(shard);
    const reply = await this.redis.run<[number, ...Buffer[]] | null>(SCAN, [shard.meta, ...buckets], args);
    if (reply === null) return null;
    const [head, ...fields] = reply;
    const snapshots = [...chunks(fields, 2)].map(([userId, value]) =>
      snapshotOf(shard, slots, String(userId) as UserId, value ?? null),
    );
    return { position: positionIn(shard, head), snapshots };
  }

  /** The new slot has no bits yet. */
  reslot(shard: Shard, userId: UserId, value: Buffer): Promise<number | null> {
    const keys = [shard.meta, bucketKey(shard, place(userId).bucket)];
    return this.redis.run<number | null>(RESLOT, keys, [...guardOf(shard), userId, value]);
  }
}
