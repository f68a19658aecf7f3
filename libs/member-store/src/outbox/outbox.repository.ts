import { PARTITIONS, RedisStore, Script } from '@daymark/redis';
import { Injectable } from '@nestjs/common';
import commitsLua from './lua/commits.lua';
import headLua from './lua/head.lua';
import partitionLua from './lua/partition.lua';
import takeLua from './lua/take.lua';
import verifyLua from './lua/verify.lua';
import type { Cursor, Position } from './position';

/** Makes a script that may call the helpers in `partition.lua`. */
export function partitionScript(source: string, ...helpers: string[]): Script {
  return new Script(source, partitionLua, ...helpers);
}

const COMMITS = new Script(commitsLua);
const HEAD = partitionScript(headLua);
const TAKE = partitionScript(takeLua);
const VERIFY = partitionScript(verifyLua);

const CHANGES_PER_TAKE = 500;

export type TermVerdict =
  'same' | 'continued' | 'ahead' | 'reset' | 'foreign' | `allkeys-${string}` | `volatile-${string}`;

export interface Taken {
  readonly from: Cursor;
  readonly to: Position;
  readonly head: number;
  readonly changes: Buffer;
  /** How many transactions of the slow path Redis knows MySQL to have had. */
  readonly commits: number;
}

export interface PartitionKeys {
  readonly meta: string;
  readonly stream: string;
  readonly receipts: readonly [newer: string, older: string];
}

@Injectable()
export class OutboxRepository {
  private readonly keys: PartitionKeys[];

  constructor(private readonly redis: RedisStore) {
    this.keys = PARTITIONS.map((partition) => ({
      meta: redis.partitionKey(partition, 'meta'),
      stream: redis.partitionKey(partition, 'outbox'),
      receipts: [redis.partitionKey(partition, 'receipts'), redis.partitionKey(partition, 'receipts:older')],
    }));
  }

  keysOf(partition: number): PartitionKeys {
    const keys = this.keys[partition];
    if (!keys) throw new RangeError(`There is no partition ${partition}`);
    return keys;
  }

  /** The partitions are for one call. */
  async heads(partitions: readonly number[]): Promise<Position[]> {
    const keys = partitions.map((partition) => this.keysOf(partition).meta);
    const replies = await this.redis.run<[Buffer, number][]>(HEAD, keys, []);
    return replies.map(([term, offset], index) => ({
      partition: partitions[index] as number,
      term: Number(term.toString()),
      offset,
    }));
  }

  /** Whether Redis knows of a commit that one of these cursors has not counted. */
  async knowsMoreCommitsThan(cursors: readonly Cursor[]): Promise<boolean> {
    const check = async (call: readonly Cursor[]): Promise<boolean> => {
      const keys = call.map(({ partition }) => this.keysOf(partition).meta);
      const known = await this.redis.run<number[]>(COMMITS, keys, []);
      return call.some(({ commits }, index) => (known[index] ?? 0) > commits);
    };
    return (await Promise.all(this.redis.perCall(cursors).map(check))).includes(true);
  }

  /** What follows each cursor. Null where Redis does not fit the cursor. The cursors are for one call. */
  async take(cursors: readonly Cursor[]): Promise<(Taken | null)[]> {
    const keys = cursors.map(({ partition }) => this.keysOf(partition)).flatMap(({ meta, stream }) => [meta, stream]);
    const args = [CHANGES_PER_TAKE, ...cursors.flatMap(({ term, offset }) => [term, offset])];
    const replies = await this.redis.run<([number, number, Buffer, number] | [])[]>(TAKE, keys, args);
    return cursors.map((from, index) => {
      const reply = replies[index];
      if (reply?.length !== 4) return null;
      const [head, offset, changes, commits] = reply;
      return { from, to: { ...from, offset }, head, changes, commits };
    });
  }

  async verify(
    cursor: Cursor,
    claim: {
      seenHead: number;
      newTerm: number;
      owner: string;
      formerOwner: string;
      renew: boolean;
      wasFurther: boolean;
    },
  ): Promise<{ verdict: TermVerdict; offset: number; commits: number }> {
    const { meta, stream, receipts } = this.keysOf(cursor.partition);
    const { seenHead, newTerm, renew, wasFurther } = claim;
    const owners = `${claim.owner} ${claim.formerOwner}`;
    const [verdict, offset, commits] = await this.redis.run<[Buffer, number, number]>(
      VERIFY,
      [meta, stream, ...receipts],
      [cursor.term, cursor.offset, cursor.commits, seenHead, newTerm, owners, Number(renew), Number(wasFurther)],
    );
    return { verdict: verdict.toString() as TermVerdict, offset, commits };
  }
}
