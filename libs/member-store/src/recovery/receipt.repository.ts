import { groupBy } from '@daymark/common';
import type { Program } from '@daymark/program';
import { RedisStore, Script } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { TombstoneRepository } from '../mysql/tombstone.repository';
import { OutboxRepository } from '../outbox/outbox.repository';
import { place } from '../redis/placement';
import readLua from './lua/read-receipts.lua';
import type { Receipt } from './receipt';

const READ = new Script(readLua);
/** An import's receipts are needed only if MySQL goes back while it runs, so they get a small part of the room. */
const IMPORT_WEIGHT = 16;

/** Reads what `receipts.lua` keeps, and prepares what it is given. */
@Injectable()
export class ReceiptRepository {
  constructor(
    private readonly redis: RedisStore,
    private readonly outbox: OutboxRepository,
    private readonly tombstones: TombstoneRepository,
  ) {}

  /** Each member's receipts since their erasure, that one included, oldest first. */
  async find(program: Program, userIds: readonly UserId[]): Promise<Map<UserId, Receipt[]>> {
    const found = new Map<UserId, Receipt[]>();
    const read = async ([partition, members]: [number, UserId[]]): Promise<void> => {
      const fields = members.map((userId) => this.tombstones.hashOf(program.key, userId));
      const texts = await this.redis.run<Buffer[]>(READ, this.outbox.keysOf(partition).receipts, fields);
      for (const [index, userId] of members.entries()) {
        const lines = (texts[index]?.toString() ?? '').split('\n').filter(Boolean);
        found.set(
          userId,
          lines.map((line) => JSON.parse(line) as Receipt),
        );
      }
    };
    await Promise.all([...groupBy(userIds, (userId) => place(userId).partition)].map(read));
    return found;
  }

  /** The argument of `keepReceipt`. */
  pack(programKey: number, userId: UserId, receipt: Receipt): Buffer {
    const weight = receipt.entries.some(({ kind }) => kind === 'opening') ? IMPORT_WEIGHT : 1;
    return Buffer.concat([
      this.tombstones.hashOf(programKey, userId),
      Buffer.from([Number(receipt.burial?.of === 'member'), weight]),
      Buffer.from(`${JSON.stringify(receipt)}\n`),
    ]);
  }
}
