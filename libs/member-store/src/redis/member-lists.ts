import type { Placed } from './placement';
import { bucketKey, type Shard } from './shard';

/** Stands for a head where the term or the cache state has changed. */
export const CHANGED = -1;

export interface ShardMembers {
  readonly shard: Shard;
  readonly members: readonly Placed[];
}

export interface Loaded {
  readonly head: number;
  readonly values: readonly (Buffer | null)[];
}

export type ValuesReply = (number | Buffer | null)[];

/** Members of several shards, as `load.lua` and `fence.lua` take them. */
export function listMembers(
  groups: readonly ShardMembers[],
  keysOf: (shard: Shard) => string[],
): { keys: string[]; lines: string } {
  const keys: string[] = [];
  let lines = '';
  for (const { shard, members } of groups) {
    keys.push(...keysOf(shard));
    lines += `${shard.programKey}\n${shard.term}\n${shard.cacheState}\n${members.length}\n`;
    for (const { userId, bucket } of members) {
      keys.push(bucketKey(shard, bucket));
      lines += `${userId}\n`;
    }
  }
  return { keys, lines };
}

/** Those scripts' reply, by shard. Null where the shard has changed. */
export function valuesIn(reply: ValuesReply, groups: readonly ShardMembers[]): (Loaded | null)[] {
  let next = 0;
  return groups.map(({ members }) => {
    const head = reply[next++] as number;
    return head === CHANGED ? null : { head, values: reply.slice(next, (next += members.length)) as (Buffer | null)[] };
  });
}
