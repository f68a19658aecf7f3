import { chunks } from '@daymark/common';
import { RedisStore } from '@daymark/redis';
import type { Day } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { recordScript } from '../redis/record-script';
import { guardOf, dayKey, type Space } from '../redis/space';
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

  /** Null if the space has changed. */
  async read(space: Space, days: readonly Day[], firstSlot: number): Promise<Stretch[] | null> {
    const args = [...guardOf(space), firstSlot / 8, (firstSlot + SLOTS_PER_STRETCH) / 8 - 1];
    const stretches: Stretch[] = [];
    const daysPerRead = Math.floor(BITS_PER_READ / Math.min(space.slots, SLOTS_PER_STRETCH));
    for (const part of chunks(days, Math.min(daysPerRead, MAX_DAYS_PER_READ))) {
      const keys = [space.meta, ...part.map((day) => dayKey(space, day))];
      const reply = await this.redis.run<[number, ...(number | Buffer)[]] | null>(READ, keys, args);
      if (reply === null) return null;
      for (const [index, day] of part.entries()) {
        const [bytes, bits] = [reply[2 * index + 1] as number, reply[2 * index + 2] as Buffer];
        stretches.push({ day, bits, length: 8 * bytes, slots: reply[0] });
      }
    }
    return stretches;
  }

  async countBits(space: Space, days: readonly Day[]): Promise<number> {
    const counts = await this.redis.use((client) =>
      Promise.all(days.map((day) => client.bitcount(dayKey(space, day)))),
    );
    return counts.reduce((sum, count) => sum + count, 0);
  }

  /** Spares the slots that have been given out since `space` was opened. */
  async clear(space: Space, day: Day, slots: readonly number[]): Promise<void> {
    for (const part of chunks(slots, BITS_PER_CLEAR)) {
      await this.redis.run(CLEAR, [space.meta, dayKey(space, day)], [space.programKey, space.slots, ...part]);
    }
  }
}
