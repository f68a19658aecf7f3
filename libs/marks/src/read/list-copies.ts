import { hash } from 'node:crypto';
import { guardOf, recordScript, type Space } from '@daymark/member';
import { RedisStore, type RedisArgument } from '@daymark/redis';
import { Injectable } from '@nestjs/common';
import dropLua from './lua/drop.lua';
import getLua from './lua/get.lua';
import putLua from './lua/put.lua';
import type { ListName } from './read-mark.repository';

const DROP = recordScript(dropLua);
const GET = recordScript(getLua);
const PUT = recordScript(putLua);

/** A list's count, and at least those of its blocks that were asked for. A block that it lacks has no marks. */
export interface Snapshot {
  readonly count: number;
  readonly blocks: ReadonlyMap<number, Buffer | null | undefined>;
}

/**
 * Redis's copies of whole lists, kept for an hour. What a read asks for never adds to them, so they hold no more than
 * MySQL does. Null means that the space has changed.
 */
@Injectable()
export class ListCopies {
  constructor(private readonly redis: RedisStore) {}

  async read(space: Space, name: ListName, numbers: readonly number[]): Promise<Snapshot | 'missing' | null> {
    const reply = await this.redis.run<(Buffer | null)[] | null>(GET, keysOf(space, name), [
      ...guardOf(space),
      'total',
      ...numbers,
    ]);
    if (reply === null) return null;
    const [total, ...bits] = reply;
    if (!total) return 'missing';
    return { count: Number(total.toString()), blocks: new Map(numbers.map((block, index) => [block, bits[index]])) };
  }

  fill(space: Space, name: ListName, version: number, count: number, all: Map<number, Buffer>): Promise<1 | null> {
    return this.put(space, name, version, ['total', count, ...[...all].flat()]);
  }

  /** Empties the copy, and keeps out what was read before this version. */
  outdate(space: Space, name: ListName, version: number): Promise<1 | null> {
    return this.put(space, name, version, []);
  }

  drop(space: Space, name: ListName): Promise<1 | null> {
    return this.redis.run<1 | null>(DROP, keysOf(space, name), guardOf(space));
  }

  private put(space: Space, name: ListName, version: number, fields: RedisArgument[]): Promise<1 | null> {
    return this.redis.run<1 | null>(PUT, keysOf(space, name), [...guardOf(space), version, ...fields]);
  }
}

/** The term is in the name, because a Redis that has gone back in time may have missed a change. */
function keysOf(space: Space, { userId, list }: ListName): string[] {
  const digest = hash('sha256', `${space.term} ${list} ${userId}`, 'base64url').slice(0, 22);
  return [space.meta, `${space.prefix}r:${digest}`];
}
