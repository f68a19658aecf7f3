import { groupBy } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import { Problem } from '@daymark/http';
import { ShardCache, type CacheShard } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { RedisAway } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { blockOf, isMarked, ITEMS_PER_BLOCK, withFlipped } from './blocks';
import { ListCopies, type Snapshot } from './list-copies';
import { ReadMarkRepository, type ListName } from './read-mark.repository';

const MAX_LISTS_PER_USER = 100;
const MAX_BLOCKS_PER_USER = 20_000;
const MAX_COPIED_BLOCKS = 64;
const NO_MARKS: Snapshot = { count: 0, blocks: new Map() };

/** A user's numbered items, as bitmaps in MySQL. Redis keeps a copy of the small lists that were asked for. */
@Injectable()
export class ReadMarks {
  constructor(
    private readonly database: Database,
    private readonly copies: ListCopies,
    private readonly cache: ShardCache,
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
    const { count, blocks } = await this.cache
      .within(program, userId, (shard) => this.readThrough(shard, name, numbers))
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
    return this.cache.pinned(program, userId, async (sql, shard) => {
      const { version, count: before } = await this.repository.begin(sql, name);
      const stored = await this.repository.blocks(sql, name, [...new Set([...wanted.keys()].map(blockOf))]);
      const flipped = [...wanted.keys()].filter(
        (item) => isMarked(stored.get(blockOf(item)), item) !== wanted.get(item),
      );
      const blocks = new Map(
        [...groupBy(flipped, blockOf)].map(([block, items]) => [block, withFlipped(stored.get(block), items)]),
      );
      const count = flipped.reduce((sum, item) => sum + (wanted.get(item) ? 1 : -1), before);
      if (count === 0) return (await this.remove(sql, shard, name)) && { count };
      await this.repository.save(sql, name, blocks, count);
      if ([...blocks.keys()].some((block) => !stored.has(block))) await this.refuseExcess(sql, name);
      return (await this.copies.outdate(shard, name, version)) && { count };
    });
  }

  async erase(program: Program, userId: UserId): Promise<void> {
    await this.cache.pinned(program, userId, async (sql, shard) => {
      for (const { list } of await this.repository.listsOf(sql, program.key, userId)) {
        const name = { programKey: program.key, userId, list };
        await this.repository.begin(sql, name);
        if ((await this.remove(sql, shard, name)) === null) return null;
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
          blocks: [...blocks].map(([block, bits]) => ({
            firstItem: block * ITEMS_PER_BLOCK,
            bits: bits.toString('base64'),
          })),
        });
      }
      return lists;
    });
  }

  private async readThrough(shard: CacheShard, name: ListName, numbers: readonly number[]): Promise<Snapshot | null> {
    const copy = await this.copies.read(shard, name, numbers);
    return copy === 'missing' ? this.readMysql(name, numbers, shard) : copy;
  }

  /** Given a shard, it also makes the copy. The list is locked meanwhile, so no copy appears after a removal. */
  private readMysql(name: ListName, numbers: readonly number[], shard?: CacheShard): Promise<Snapshot> {
    this.database.failIfAway();
    return this.database.transaction(async (sql) => {
      const state = await this.repository.lockForReading(sql, name);
      if (!state) return NO_MARKS;
      const { version, count } = state;
      if (!shard || (await this.repository.hasMoreBlocksThan(sql, name, MAX_COPIED_BLOCKS))) {
        return { count, blocks: await this.repository.blocks(sql, name, numbers) };
      }
      const blocks = await this.repository.allBlocks(sql, name);
      await this.copies.fill(shard, name, version, count, blocks);
      return { count, blocks };
    });
  }

  private async remove(sql: Sql, shard: CacheShard, name: ListName): Promise<1 | null> {
    await this.repository.remove(sql, name);
    return this.copies.drop(shard, name);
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
        { params: { lists: MAX_LISTS_PER_USER, blocks: MAX_BLOCKS_PER_USER } },
      );
    }
  }
}
