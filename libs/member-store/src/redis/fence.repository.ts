import { ByteWriter } from '@daymark/common';
import { RedisStore } from '@daymark/redis';
import type { Day } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Position } from '../outbox/position';
import { Terms } from '../outbox/terms';
import receiptsLua from '../recovery/lua/receipts.lua';
import type { Receipt } from '../recovery/receipt';
import { ReceiptRepository } from '../recovery/receipt.repository';
import fenceLua from './lua/fence.lua';
import unfenceLua from './lua/unfence.lua';
import { listMembers, valuesIn, type ShardMembers, type ValuesReply } from './member-lists';
import type { Placed } from './placement';
import { parseValue, recordScript } from './record-script';
import { RecordRepository } from './record.repository';
import { bucketKey, dayKey, positionIn, type Shard } from './shard';

const FENCE = recordScript(fenceLua);
const UNFENCE = recordScript(unfenceLua, receiptsLua);
/** A few milliseconds of Redis's time. */
const COMMANDS_PER_SCRIPT = 1500;
/** With a receipt, and without day bits. */
const COMMANDS_PER_MEMBER = 6;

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

/** A fence that nobody has taken over. */
export interface Standing {
  readonly fence: Fence;
  /** What is under it now. The owner of the fence that it replaced may have written back since it was made. */
  readonly record: Buffer;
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
  /** Whether the transaction may have changed the member, if only by catching them up. */
  readonly isChanged: boolean;
  readonly receipts?: readonly Receipt[];
}

/** How the fences of one partition end. */
export interface Ending {
  readonly fencing: Fencing;
  readonly writes: readonly WriteBack[];
  /** The partition's count, if MySQL has committed. */
  readonly commits?: number;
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

  /** The shards are for one call, and the token has eight bytes. Null where the shard has changed. */
  async fence(groups: readonly ShardMembers[], token: string): Promise<(Fencing | null)[]> {
    const { keys, lines } = listMembers(groups, ({ meta, stream }) => [meta, stream]);
    const loaded = valuesIn(await this.redis.run<ValuesReply>(FENCE, keys, [lines, token]), groups);
    return groups.map(({ shard, members }, group) => {
      const own = loaded[group];
      if (!own) return null;
      const position = positionIn(shard, own.head);
      this.terms.noteHead(position);
      const fences = members.map((member, index) => {
        const { record, fenceToken } = parseValue(own.values[index] ?? null);
        const isRecordCurrent = fenceToken === null && (record.length > 0 || shard.coldSince === null);
        return { shard, member, record, isRecordCurrent, replacesFence: fenceToken !== null };
      });
      return { shard, token, position, fences };
    });
  }

  async standing(fencings: readonly Fencing[]): Promise<Standing[]> {
    const check = async (call: readonly Fencing[]): Promise<Standing[]> => {
      const groups = call.map(({ shard, fences }) => ({ shard, members: fences.map(({ member }) => member) }));
      const loaded = await this.records.load(groups);
      return call.flatMap(({ token, fences }, group) =>
        fences.flatMap((fence, index) => {
          const { fenceToken, record } = parseValue(loaded[group]?.values[index] ?? null);
          return fenceToken === token ? { fence, record } : [];
        }),
      );
    };
    return (await Promise.all(this.redis.perCall(fencings).map(check))).flat();
  }

  /** Ends no fence that another has taken over. */
  async unfence(endings: readonly Ending[]): Promise<void> {
    const end = async (call: readonly Ending[]): Promise<void> => {
      for (const part of inShortScripts(call)) {
        const keys = part.flatMap(({ fencing: { shard } }) => [shard.meta, shard.stream, ...shard.receipts]);
        this.out.length = 0;
        for (const ending of part) this.pack(ending, keys);
        await this.redis.run(UNFENCE, keys, [this.out.take()]);
      }
    };
    await Promise.all(this.redis.perCall(endings).map(end));
  }

  /** Adds the keys that it points to. */
  private pack({ fencing: { shard, token }, writes, commits = 0 }: Ending, keys: string[]): void {
    const { out } = this;
    const mayBeErased = writes.some(
      ({ fence, record, isChanged }) => record.length === 0 && (isChanged || fence.replacesFence),
    );
    for (const value of [shard.programKey, shard.generation, token, commits, Number(mayBeErased)])
      out.sized(1, () => out.utf8(String(value)));
    const dayIndexes = new Map<Day, number>();
    out.sized(4, () => {
      for (const { fence, record, bits, receipts = [] } of writes) {
        const { userId, bucket } = fence.member;
        out.uint(keys.push(bucketKey(shard, bucket)), 2).sized(1, () => out.utf8(userId));
        out.uint(fence.record.length, 2).bytes(fence.record).uint(record.length, 2).bytes(record);
        out.sized(4, () => this.receipts.write(out, shard.programKey, userId, receipts));
        out.uint(3 * bits.size, 4);
        for (const [day, isSet] of bits) {
          if (!dayIndexes.has(day)) dayIndexes.set(day, keys.push(dayKey(shard, day)));
          out.uint(dayIndexes.get(day) ?? 0, 2).uint(Number(isSet), 1);
        }
      }
    });
  }
}

function inShortScripts(endings: readonly Ending[]): Ending[][] {
  const parts: Ending[][] = [];
  let commands = Infinity;
  for (const ending of endings) {
    let writes: WriteBack[] | undefined;
    for (const write of ending.writes) {
      if (commands >= COMMANDS_PER_SCRIPT) {
        parts.push([]);
        [commands, writes] = [0, undefined];
      }
      if (!writes) parts.at(-1)?.push({ ...ending, writes: (writes = []) });
      writes?.push(write);
      commands += COMMANDS_PER_MEMBER + write.bits.size;
    }
  }
  return parts;
}
