import { chunks } from '@daymark/common';
import { RedisStore } from '@daymark/redis';
import type { Day } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { recordScript } from '../redis/record-script';
import { dayKey, guardOf, type Shard } from '../redis/shard';
import clearLua from './lua/clear-bits.lua';
import readLua from './lua/read-bitmaps.lua';

const CLEAR = recordScript(clearLua);
const READ = recordScript(readLua);

/** A year of stretches this long takes 13 MB. */
export const SLOTS_PER_STRETCH = 2 ** 18;
const BITS_PER_READ = 16 * SLOTS_PER_STRETCH;
const MAX_DAYS_PER_READ = 200;
const BITS_PER_CLEAR = 500;

/** A part of one day's bitmap. */
export interface Stretch {
  readonly day: Day;
  /** The first slot is the top bit. Ends where the bitmap does. */
  readonly bits: Buffer;
  /** How many bits the whole bitmap has. */
  readonly length: number;
  /** How many slots had been given out when it was read. */
  readonly slots: number;
}

/** Reads the day bitmaps in bulk. */
@Injectable()
export class BitmapRepository {
  constructor(private readonly redis: RedisStore) {}

  /** Null if the shard has changed. */
  async read(shard: Shard, days: readonly Day[], firstSlot: number): Promise<Stretch[] | null> {
    const args = [...guardOf(shard), firstSlot / 8, (firstSlot + SLOTS_PER_STRETCH) / 8 - 1];
    const stretches: Stretch[] = [];
    const daysPerRead = Math.floor(BITS_PER_READ / Math.min(shard.slots, SLOTS_PER_STRETCH));
    for (const part of chunks(days, Math.min(daysPerRead, MAX_DAYS_PER_READ))) {
      const keys = [shard.meta, ...part.map((day) => dayKey(shard, day))];
      const reply = await this.redis.run<[number, ...(number | Buffer)[]] | null>(READ, keys, args);
      if (reply === null) return null;
      for (const [index, day] of part.entries()) {
        const [bytes, bits] = [reply[2 * index + 1] as number, reply[2 * index + 2] as Buffer];
        stretches.push({ day, bits, length: 8 * bytes, slots: reply[0] });
      }
    }
    return stretches;
  }

  async countBits(shard: Shard, days: readonly Day[]): Promise<number> {
    const counts = await this.redis.use((client) =>
      Promise.all(days.map((day) => client.bitcount(dayKey(shard, day)))),
    );
    return counts.reduce((sum, count) => sum + count, 0);
  }

  /** Spares the slots that have been given out since `shard` was opened. */
  async clear(shard: Shard, day: Day, slots: readonly number[]): Promise<void> {
    for (const part of chunks(slots, BITS_PER_CLEAR)) {
      await this.redis.run(CLEAR, [shard.meta, dayKey(shard, day)], [shard.programKey, shard.slots, ...part]);
    }
  }
}
