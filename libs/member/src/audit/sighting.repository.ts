import { chunks } from '@daymark/common';
import type { Position } from '@daymark/outbox';
import { RedisStore } from '@daymark/redis';
import type { Day, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { BucketRange } from '../redis/bulk-record.repository';
import scanLua from '../redis/lua/scan.lua';
import { place } from '../redis/placement';
import { parseValue, recordScript, slotOf } from '../redis/record-script';
import { guardOf, bucketKey, dayKey, positionIn, type Space } from '../redis/space';
import type { Sighting } from './evidence';
import inspectLua from './lua/inspect.lua';
import reslotLua from './lua/reslot.lua';

const INSPECT = recordScript(inspectLua);
const RESLOT = recordScript(reslotLua);
const SCAN = recordScript(scanLua);

/** Keeps a script to about two milliseconds. */
const READS_PER_SCRIPT = 2000;
const SHORTEST_VALUE = 4;

export interface Sighted {
  /** How far MySQL must be to know as much. */
  readonly position: Position;
  readonly sightings: readonly Sighting[];
}

function sightingOf(space: Space, slots: number, userId: UserId, value: Buffer | null): Sighting {
  const { record, busyToken } = parseValue(value);
  const whenMissing = space.coldSince === null ? 'absent' : 'uncached';
  const whenThere = busyToken === null ? 'present' : 'busy';
  const slot = value !== null && value.length >= SHORTEST_VALUE && slotOf(value) < slots ? slotOf(value) : null;
  return { userId, state: value === null ? whenMissing : whenThere, value, record, slot, askedDays: [], setDays: [] };
}

/** Reads members' values as they are, however damaged. Null always means that the space has changed. */
@Injectable()
export class SightingRepository {
  constructor(private readonly redis: RedisStore) {}

  /** Each member's value and bits are of one instant. */
  async inspect(space: Space, userIds: readonly UserId[], askedDays: readonly Day[]): Promise<Sighted | null> {
    const bitmaps = askedDays.map((day) => dayKey(space, day));
    const sightings: Sighting[] = [];
    let head = 0;
    for (const part of chunks(userIds, Math.ceil(READS_PER_SCRIPT / (askedDays.length + 2)))) {
      const keys = [space.meta, ...part.map((userId) => bucketKey(space, place(userId).bucket)), ...bitmaps];
      const args = [...guardOf(space), ...part];
      const reply = await this.redis.run<[number, number, ...(Buffer | null)[]] | null>(INSPECT, keys, args);
      if (reply === null) return null;
      const [partHead, slots, ...found] = reply;
      head = partHead;
      for (const [index, userId] of part.entries()) {
        const bits = found[2 * index + 1]?.toString() ?? '';
        const setDays = askedDays.filter((_, day) => bits[day] === '1');
        sightings.push({ ...sightingOf(space, slots, userId, found[2 * index] ?? null), askedDays, setDays });
      }
    }
    return { position: positionIn(space, head), sightings };
  }

  /** Reads no bits, and takes only the first `slots` slots as given out. */
  async scan(space: Space, { first, count }: BucketRange, slots: number): Promise<Sighted | null> {
    const buckets = Array.from({ length: count }, (_, index) => bucketKey(space, first + index));
    const args = guardOf(space);
    const reply = await this.redis.run<[number, ...Buffer[]] | null>(SCAN, [space.meta, ...buckets], args);
    if (reply === null) return null;
    const [head, ...fields] = reply;
    const sightings = [...chunks(fields, 2)].map(([userId, value]) =>
      sightingOf(space, slots, String(userId) as UserId, value ?? null),
    );
    return { position: positionIn(space, head), sightings };
  }

  /** The new slot has no bits yet. */
  reslot(space: Space, userId: UserId, value: Buffer): Promise<number | null> {
    const keys = [space.meta, bucketKey(space, place(userId).bucket)];
    return this.redis.run<number | null>(RESLOT, keys, [...guardOf(space), userId, value]);
  }
}
