import { hash } from 'node:crypto';
import { groupBy, Problem } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import { guardOf, place, recordScript, Spaces, type Space } from '@daymark/member';
import type { Program } from '@daymark/program';
import { RedisAway, RedisStore, type RedisArgument } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { PinnedTransaction } from '../pinned-transaction';
import { blockOf, isMarked, ITEMS_PER_BLOCK, withFlipped } from './blocks';
import getLua from './lua/get.lua';
import putLua from './lua/put.lua';
import { ReadMarkRepository, type ListName, type ListState } from './read-mark.repository';

const GET = recordScript(getLua);
const PUT = recordScript(putLua);
const MAX_LISTS_PER_USER = 100;
const MAX_BLOCKS_PER_USER = 20_000;

type Snapshot = Pick<ListState, 'count'> & { readonly blocks: ReadonlyMap<number, Buffer> };

/** The term is in the name, because a Redis that has gone back in time may have missed a change. */
function copyKey(space: Space, { userId, list }: ListName): string {
  return `${space.prefix}r:${hash('sha256', `${space.term} ${list} ${userId}`, 'base64url').slice(0, 22)}`;
}

/** A user's numbered items, as bitmaps in MySQL. Redis keeps a copy of the blocks that were asked for. */
@Injectable()
export class ReadMarks {
  constructor(
    private readonly database: Database,
    private readonly redis: RedisStore,
    private readonly spaces: Spaces,
    private readonly pinned: PinnedTransaction,
    private readonly repository: ReadMarkRepository,
  ) {}

  async test(
    program: Program,
    userId: UserId,
    list: string,
    items: readonly number[],
  ): Promise<{ count: number; marked: boolean[] }> {
    const name = { programKey: program.key, userId, list };
    const numbers = [...new Set(items.map(blockOf))];
    const { count, blocks } = await this.spaces
      .within(program.key, place(userId).partition, (space) => this.readThrough(space, name, numbers))
      .catch((error: unknown) => {
        if (error instanceof RedisAway) return this.readMysql(name, numbers);
        throw error;
      });
    return { count, marked: items.map((item) => isMarked(blocks.get(blockOf(item)), item)) };
  }

  /** An item that is in both lists ends up clear. */
  change(
    program: Program,
    userId: UserId,
    list: string,
    set: readonly number[],
    clear: readonly number[],
  ): Promise<{ count: number }> {
    const name = { programKey: program.key, userId, list };
    const wanted = new Map([
      ...set.map((item) => [item, true] as const),
      ...clear.map((item) => [item, false] as const),
    ]);
    return this.pinned.run(program, place(userId).partition, async (sql, space) => {
      const { version, count: before } = await this.repository.begin(sql, name);
      const stored = await this.repository.blocks(sql, name, [...new Set([...wanted.keys()].map(blockOf))]);
      const flipped = [...wanted.keys()].filter(
        (item) => isMarked(stored.get(blockOf(item)), item) !== wanted.get(item),
      );
      const blocks = new Map(
        [...groupBy(flipped, blockOf)].map(([block, items]) => [block, withFlipped(stored.get(block), items)]),
      );
      const count = flipped.reduce((sum, item) => sum + (wanted.get(item) ? 1 : -1), before);
      if (count === 0) await this.repository.remove(sql, name);
      else await this.repository.save(sql, name, blocks, count);
      if ([...blocks.keys()].some((block) => !stored.has(block))) await this.refuseExcess(sql, name);
      return (await this.put(space, name, version)) && { count };
    });
  }

  async erase(program: Program, userId: UserId): Promise<void> {
    await this.pinned.run(program, place(userId).partition, async (sql, space) => {
      for (const { list } of await this.repository.listsOf(sql, program.key, userId)) {
        const name = { programKey: program.key, userId, list };
        const { version } = await this.repository.begin(sql, name);
        await this.repository.remove(sql, name);
        if ((await this.put(space, name, version)) === null) return null;
      }
      return true;
    });
  }

  export(program: Program, userId: UserId): Promise<{ list: string; blocks: { firstItem: number; bits: string }[] }[]> {
    return this.database.use(async (sql) => {
      const lists = [];
      for (const { list } of await this.repository.listsOf(sql, program.key, userId)) {
        const blocks = await this.repository.allBlocks(sql, { programKey: program.key, userId, list });
        lists.push({
          list,
          blocks: blocks.map(({ block, bits }) => ({
            firstItem: block * ITEMS_PER_BLOCK,
            bits: bits.toString('base64'),
          })),
        });
      }
      return lists;
    });
  }

  private async readThrough(space: Space, name: ListName, numbers: readonly number[]): Promise<Snapshot | null> {
    const copy = await this.redis.run<(Buffer | null)[] | null>(
      GET,
      [space.meta, copyKey(space, name)],
      [...guardOf(space), 'count', ...numbers],
    );
    if (copy === null) return null;
    if (copy.every((value) => value !== null)) {
      return {
        count: Number(copy[0]?.toString()),
        blocks: new Map(numbers.map((block, index) => [block, copy[index + 1] as Buffer])),
      };
    }
    const stored = await this.readMysql(name, numbers);
    const fields = numbers.flatMap((block) => [block, stored.blocks.get(block) ?? '']);
    await this.put(space, name, stored.version, ['count', stored.count, ...fields]);
    return stored;
  }

  private readMysql(name: ListName, numbers: readonly number[]): Promise<Snapshot & ListState> {
    this.database.failIfAway();
    return this.database.transaction(
      async (sql) => ({
        ...(await this.repository.state(sql, name)),
        blocks: await this.repository.blocks(sql, name, numbers),
      }),
      'RepeatableRead',
    );
  }

  private put(space: Space, name: ListName, version: number, fields: RedisArgument[] = []): Promise<1 | null> {
    return this.redis.run<1 | null>(PUT, [space.meta, copyKey(space, name)], [...guardOf(space), version, ...fields]);
  }

  private async refuseExcess(sql: Sql, { programKey, userId }: ListName): Promise<void> {
    const lists = await this.repository.listsOf(sql, programKey, userId);
    if (
      lists.length > MAX_LISTS_PER_USER ||
      (await this.repository.blockCountOf(sql, programKey, userId)) > MAX_BLOCKS_PER_USER
    ) {
      throw new Problem(
        409,
        'read_mark_limit',
        `A user may have ${MAX_LISTS_PER_USER} lists, with marks in ${MAX_BLOCKS_PER_USER} blocks of 4,096 items.`,
      );
    }
  }
}
