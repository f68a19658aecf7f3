import { hash } from 'node:crypto';
import { guardOf, recordScript, type Space } from '@daymark/member';
import { PARTITION_COUNT, RedisStore } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import addLua from './lua/add.lua';
import testLua from './lua/test.lua';

const ADD = recordScript(addLua);
const TEST = recordScript(testLua);
/** Together these give about 1% of false "maybe"s at the expected size. */
const BITS_PER_USER = 10;
const HASHES = 7;
const HEADER_BITS = 64;

export interface Campaign {
  readonly programKey: number;
  readonly name: string;
  readonly expected: number;
}

function offsetsOf({ expected }: Campaign, userId: UserId): number[] {
  const bits = Math.ceil((expected * BITS_PER_USER) / PARTITION_COUNT);
  const digest = hash('sha256', userId, 'buffer');
  return Array.from({ length: HASHES }, (_, index) => HEADER_BITS + (digest.readUInt32BE(4 * index) % bits));
}

/** A campaign's filter in one partition. Null means that the space has changed. */
@Injectable()
export class BloomFilter {
  constructor(private readonly redis: RedisStore) {}

  add(space: Space, campaign: Campaign, userIds: readonly UserId[], isComplete = false): Promise<1 | null> {
    const offsets = userIds.flatMap((userId) => offsetsOf(campaign, userId));
    return this.redis.run<1 | null>(ADD, this.keysOf(space, campaign), [
      ...guardOf(space),
      Number(isComplete),
      ...offsets,
    ]);
  }

  async test(space: Space, campaign: Campaign, userId: UserId): Promise<'no' | 'maybe' | 'incomplete' | null> {
    const reply = await this.redis.run<Buffer | null>(TEST, this.keysOf(space, campaign), [
      ...guardOf(space),
      ...offsetsOf(campaign, userId),
    ]);
    return reply && (reply.toString() as 'no' | 'maybe' | 'incomplete');
  }

  private keysOf(space: Space, { name }: Campaign): string[] {
    return [space.meta, `${space.prefix}c:${name}`];
  }
}
