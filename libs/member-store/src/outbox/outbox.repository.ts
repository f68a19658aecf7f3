import { PARTITIONS, RedisStore, Script } from '@daymark/redis';
import { Injectable } from '@nestjs/common';
import headLua from './lua/head.lua';
import partitionLua from './lua/partition.lua';
import takeLua from './lua/take.lua';
import verifyLua from './lua/verify.lua';
import type { Position } from './position';

/** Makes a script that may call the helpers in `partition.lua`. */
export function partitionScript(source: string, ...helpers: string[]): Script {
  return new Script(source, partitionLua, ...helpers);
}

const HEAD = partitionScript(headLua);
const TAKE = partitionScript(takeLua);
const VERIFY = partitionScript(verifyLua);

const CHANGES_PER_TAKE = 500;

export type TermVerdict = 'same' | 'continued' | 'reset' | 'foreign' | `allkeys-${string}` | `volatile-${string}`;

export interface Taken {
  readonly from: Position;
  readonly to: Position;
  readonly head: number;
  readonly changes: Buffer;
}

export interface PartitionKeys {
  readonly meta: string;
  readonly stream: string;
}

@Injectable()
export class OutboxRepository {
  private readonly keys: PartitionKeys[];

  constructor(private readonly redis: RedisStore) {
    this.keys = PARTITIONS.map((partition) => ({
      meta: redis.partitionKey(partition, 'meta'),
      stream: redis.partitionKey(partition, 'outbox'),
    }));
  }

  keysOf(partition: number): PartitionKeys {
    const keys = this.keys[partition];
    if (!keys) throw new RangeError(`There is no partition ${partition}`);
    return keys;
  }

  async head(partition: number): Promise<Position> {
    const [term, offset] = await this.redis.run<[Buffer, number]>(HEAD, [this.keysOf(partition).meta], []);
    return { partition, term: Number(term.toString()), offset };
  }

  /** What follows each cursor. Null where Redis does not fit the cursor. The cursors are for one call. */
  async take(cursors: readonly Position[]): Promise<(Taken | null)[]> {
    const keys = cursors.map(({ partition }) => this.keysOf(partition)).flatMap(({ meta, stream }) => [meta, stream]);
    const args = [CHANGES_PER_TAKE, ...cursors.flatMap(({ term, offset }) => [term, offset])];
    const replies = await this.redis.run<([number, number, Buffer] | [])[]>(TAKE, keys, args);
    return cursors.map((from, index) => {
      const reply = replies[index];
      if (reply?.length !== 3) return null;
      const [head, offset, changes] = reply;
      return { from, to: { ...from, offset }, head, changes };
    });
  }

  async verify(
    cursor: Position,
    claim: { seenHead: number; newTerm: number; owner: string; formerOwner: string; renew: boolean },
  ): Promise<TermVerdict> {
    const { meta, stream } = this.keysOf(cursor.partition);
    const args = [
      cursor.term,
      cursor.offset,
      claim.seenHead,
      claim.newTerm,
      `${claim.owner} ${claim.formerOwner}`,
      Number(claim.renew),
    ];
    return (await this.redis.run<Buffer>(VERIFY, [meta, stream], args)).toString() as TermVerdict;
  }
}
