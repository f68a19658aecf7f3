import { hash } from 'node:crypto';
import { cacheScript, type CacheShard } from '@daymark/member-store';
import type { RedisArgument } from '@daymark/redis';
import { Injectable } from '@nestjs/common';
import dropLua from './lua/drop.lua';
import getLua from './lua/get.lua';
import putLua from './lua/put.lua';
import type { ListName } from './read-mark.repository';

const DROP = cacheScript(dropLua);
const GET = cacheScript(getLua);
const PUT = cacheScript(putLua);

/** A list's count, and at least those of its blocks that were asked for. A block that it lacks has no marks. */
export interface Snapshot {
  readonly count: number;
  readonly blocks: ReadonlyMap<number, Buffer | null | undefined>;
}

/**
 * Redis's copies of whole lists, kept for an hour. What a read asks for never adds to them, so they hold no more than
 * MySQL does. Null means that the shard has changed.
 */
@Injectable()
export class ListCopies {
  async read(shard: CacheShard, name: ListName, numbers: readonly number[]): Promise<Snapshot | 'missing' | null> {
    const reply = await shard.run<(Buffer | null)[]>(GET, nameOf(shard, name), ['total', ...numbers]);
    if (reply === null) return null;
    const [total, ...bits] = reply;
    if (!total) return 'missing';
    return { count: Number(total.toString()), blocks: new Map(numbers.map((block, index) => [block, bits[index]])) };
  }

  fill(shard: CacheShard, name: ListName, version: number, count: number, all: Map<number, Buffer>): Promise<1 | null> {
    return this.put(shard, name, version, ['total', count, ...[...all].flat()]);
  }

  /** Empties the copy, and keeps out what was read before this version. */
  outdate(shard: CacheShard, name: ListName, version: number): Promise<1 | null> {
    return this.put(shard, name, version, []);
  }

  drop(shard: CacheShard, name: ListName): Promise<1 | null> {
    return shard.run<1>(DROP, nameOf(shard, name), []);
  }

  private put(shard: CacheShard, name: ListName, version: number, fields: RedisArgument[]): Promise<1 | null> {
    return shard.run<1>(PUT, nameOf(shard, name), [version, ...fields]);
  }
}

/** The term is in the name, because a Redis that has gone back in time may have missed a change. */
function nameOf(shard: CacheShard, { userId, list }: ListName): string {
  const digest = hash('sha256', `${shard.term} ${list} ${userId}`, 'base64url').slice(0, 22);
  return `r:${digest}`;
}
