import { hash } from 'node:crypto';
import { cacheScript, type CacheShard } from '@daymark/member-store';
import { PARTITION_COUNT } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import addLua from './lua/add.lua';
import testLua from './lua/test.lua';

const ADD = cacheScript(addLua);
const TEST = cacheScript(testLua);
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

/** A campaign's filter in one partition. Null means that the shard has changed. */
@Injectable()
export class BloomFilter {
  add(shard: CacheShard, campaign: Campaign, userIds: readonly UserId[], isComplete = false): Promise<1 | null> {
    const offsets = userIds.flatMap((userId) => offsetsOf(campaign, userId));
    return shard.run<1>(ADD, nameOf(campaign), [Number(isComplete), ...offsets]);
  }

  async test(shard: CacheShard, campaign: Campaign, userId: UserId): Promise<'no' | 'maybe' | 'incomplete' | null> {
    const reply = await shard.run<Buffer>(TEST, nameOf(campaign), offsetsOf(campaign, userId));
    return reply && (reply.toString() as 'no' | 'maybe' | 'incomplete');
  }
}

function nameOf({ name }: Campaign): string {
  return `c:${name}`;
}
