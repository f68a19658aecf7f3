import { chunks, groupBy, type ByteWriter } from '@daymark/common';
import type { Program } from '@daymark/program';
import { PARTITIONS, RedisStore, Script } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { TombstoneRepository } from '../mysql/tombstone.repository';
import { OutboxRepository } from '../outbox/outbox.repository';
import { place } from '../redis/placement';
import forgetHeirLua from './lua/forget-heir.lua';
import readBurialsLua from './lua/read-burials.lua';
import readLua from './lua/read-receipts.lua';
import type { Burial, Receipt } from './receipt';

const READ = new Script(readLua);
const READ_BURIALS = new Script(readBurialsLua);
const FORGET_HEIR = new Script(forgetHeirLua);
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
      for (const [index, userId] of members.entries()) found.set(userId, parse(texts[index]));
    };
    await Promise.all([...groupBy(userIds, (userId) => place(userId).partition)].map(read));
    return found;
  }

  /** Every burial in a partition's receipts, with the hash of its member. */
  async burials(partition: number): Promise<{ userHash: Buffer<ArrayBuffer>; burial: Burial }[]> {
    const pairs = await this.redis.run<Buffer<ArrayBuffer>[]>(READ_BURIALS, this.outbox.keysOf(partition).receipts, []);
    return [...chunks(pairs, 2)].flatMap(([userHash, text]) =>
      parse(text).flatMap(({ burial }) => (burial && userHash ? { userHash, burial } : [])),
    );
  }

  /** For an account that is erased. A guest's hash does not tell their partition. */
  async forgetHeirOf(guests: readonly Buffer[]): Promise<void> {
    if (guests.length === 0) return;
    await Promise.all(PARTITIONS.map((one) => this.redis.run(FORGET_HEIR, this.outbox.keysOf(one).receipts, guests)));
  }

  /** Writes the argument of `keepReceipt`, or nothing for no receipts. An erasure comes first. */
  write(out: ByteWriter, programKey: number, userId: UserId, receipts: readonly Receipt[]): void {
    if (receipts.length === 0) return;
    const isImport = receipts.some(({ entries }) => entries.some(({ kind }) => kind === 'opening'));
    out.bytes(this.tombstones.hashOf(programKey, userId));
    out.uint(Number(receipts[0]?.burial?.of === 'member'), 1).uint(isImport ? IMPORT_WEIGHT : 1, 1);
    for (const receipt of receipts) out.utf8(`${JSON.stringify(receipt)}\n`);
  }
}

function parse(text: Buffer | undefined): Receipt[] {
  const lines = (text?.toString() ?? '').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line) as Receipt);
}
