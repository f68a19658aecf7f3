import { ByteWriter } from '@daymark/common';
import { RedisStore, type RedisArgument } from '@daymark/redis';
import type { Day } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Position } from '../outbox/position';
import { Terms } from '../outbox/terms';
import receiptsLua from '../recovery/lua/receipts.lua';
import type { Receipt } from '../recovery/receipt';
import { ReceiptRepository } from '../recovery/receipt.repository';
import fenceLua from './lua/fence.lua';
import unfenceLua from './lua/unfence.lua';
import type { Placed } from './placement';
import { parseValue, recordScript } from './record-script';
import { RecordRepository } from './record.repository';
import { bucketKey, dayKey, guardOf, positionIn, type Shard } from './shard';

const FENCE = recordScript(fenceLua);
const UNFENCE = recordScript(unfenceLua, receiptsLua);
/** About two milliseconds of Redis's time. */
const BITS_PER_SCRIPT = 1000;

/** While a member is fenced, Redis decides nothing about them. */
export interface Fence {
  readonly shard: Shard;
  readonly member: Placed;
  /** The record under the fence. Empty if there is none. */
  readonly record: Buffer;
  /** False if MySQL may know more than `record`: the fence replaced an abandoned one, or the shard is cold. */
  readonly isRecordCurrent: boolean;
  readonly replacesFence: boolean;
}

/** Members of one partition who were fenced together. */
export interface Fencing {
  readonly shard: Shard;
  readonly token: string;
  readonly position: Position;
  readonly fences: readonly Fence[];
}

export interface WriteBack {
  readonly fence: Fence;
  readonly record: Buffer;
  readonly bits: ReadonlyMap<Day, boolean>;
  readonly isChanged: boolean;
  readonly receipts?: readonly Receipt[];
}

@Injectable()
export class FenceRepository {
  private readonly out = new ByteWriter();

  constructor(
    private readonly redis: RedisStore,
    private readonly terms: Terms,
    private readonly records: RecordRepository,
    private readonly receipts: ReceiptRepository,
  ) {}

  /** The token has eight bytes. Null if the shard has changed. */
  async fence(shard: Shard, members: readonly Placed[], token: string): Promise<Fencing | null> {
    const keys = [shard.meta, shard.stream, ...members.map(({ bucket }) => bucketKey(shard, bucket))];
    const args = [...guardOf(shard), token, ...members.map(({ userId }) => userId)];
    const reply = await this.redis.run<[number, ...(Buffer | null)[]] | null>(FENCE, keys, args);
    if (reply === null) return null;
    const [head, ...values] = reply;
    const position = positionIn(shard, head);
    this.terms.noteHead(position);
    const fences = members.map((member, index) => {
      const { record, fenceToken } = parseValue(values[index] ?? null);
      const isRecordCurrent = fenceToken === null && (record.length > 0 || shard.coldSince === null);
      return { shard, member, record, isRecordCurrent, replacesFence: fenceToken !== null };
    });
    return { shard, token, position, fences };
  }

  async standing(fencings: readonly Fencing[]): Promise<Fence[]> {
    const check = async (call: readonly Fencing[]): Promise<Fence[]> => {
      const groups = call.map(({ shard, fences }) => ({ shard, members: fences.map(({ member }) => member) }));
      const loaded = await this.records.load(groups);
      return call.flatMap(({ token, fences }, group) =>
        fences.filter((_, index) => parseValue(loaded[group]?.values[index] ?? null).fenceToken === token),
      );
    };
    return (await Promise.all(this.redis.perCall(fencings).map(check))).flat();
  }

  /** Ends no fence that another has taken over. `commits` is the partition's count, if MySQL has committed. */
  async unfence(fencing: Fencing, writes: readonly WriteBack[], commits = 0): Promise<void> {
    for (let start = 0, end = 0; start < writes.length; start = end) {
      for (let bits = 0; end < writes.length && bits < BITS_PER_SCRIPT; end++) bits += writes[end]?.bits.size ?? 0;
      await this.unfenceAtOnce(fencing, writes.slice(start, end), commits);
    }
  }

  private async unfenceAtOnce({ shard, token }: Fencing, writes: readonly WriteBack[], commits: number): Promise<void> {
    const keys = [
      shard.meta,
      shard.stream,
      ...shard.receipts,
      ...writes.map(({ fence }) => bucketKey(shard, fence.member.bucket)),
    ];
    const mayBeErased = writes.some(
      ({ fence, record, isChanged }) => record.length === 0 && (isChanged || fence.replacesFence),
    );
    const args: RedisArgument[] = [shard.programKey, shard.generation, token, Number(mayBeErased), commits];
    const dayIndexes = new Map<Day, number>();
    for (const { fence, record, bits, receipts = [] } of writes) {
      for (const [day, isSet] of bits) {
        if (!dayIndexes.has(day)) dayIndexes.set(day, keys.push(dayKey(shard, day)));
        this.out.uint(dayIndexes.get(day) ?? 0, 2).uint(Number(isSet), 1);
      }
      const { userId } = fence.member;
      const packed = receipts.length > 0 ? this.receipts.pack(shard.programKey, userId, receipts) : '';
      args.push(userId, fence.record, record, packed, this.out.take());
    }
    await this.redis.run(UNFENCE, keys, args);
  }
}
