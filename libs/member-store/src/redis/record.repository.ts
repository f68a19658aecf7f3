import { ByteWriter, CONFIG, type Config } from '@daymark/common';
import { PARTITION_COUNT, RedisStore } from '@daymark/redis';
import type { Day } from '@daymark/rules';
import { Inject, Injectable } from '@nestjs/common';
import { writeChange, type PackedChange } from '../codec/packed-change';
import { Terms } from '../outbox/terms';
import commitLua from './lua/commit.lua';
import loadLua from './lua/load.lua';
import { CHANGED, listMembers, valuesIn, type Loaded, type ShardMembers, type ValuesReply } from './member-lists';
import { recordScript } from './record-script';
import { bucketKey, dayKey, positionIn, type Shard } from './shard';

const LOAD = recordScript(loadLua);
const COMMIT = recordScript(commitLua);
const FULL = -2;

export interface Write extends PackedChange {
  readonly bucket: number;
  /** The day bitmap in which the member's bit is set. */
  readonly day: Day | null;
}

export type Committed = { readonly head: number; readonly isApplied: (index: number) => boolean } | 'changed' | 'full';

/** The two round trips of a check-in. Each takes the members in the shards of one call, of any programs. */
@Injectable()
export class RecordRepository {
  private readonly out = new ByteWriter();
  private readonly places = new ByteWriter();
  private readonly outboxLimit: number;

  constructor(
    @Inject(CONFIG) config: Config,
    private readonly redis: RedisStore,
    private readonly terms: Terms,
  ) {
    this.outboxLimit = Math.ceil(config.DAYMARK_OUTBOX_LIMIT / PARTITION_COUNT);
  }

  /** Null where the shard has changed, or Redis has gone back in time. */
  async load(groups: readonly ShardMembers[]): Promise<(Loaded | null)[]> {
    const seenHeads = groups.map(({ shard }) => this.terms.seenHeadOf(shard.partition));
    const { keys, lines } = listMembers(groups, ({ meta }) => [meta]);
    const loaded = valuesIn(await this.redis.run<ValuesReply>(LOAD, keys, [lines]), groups);
    return groups.map(({ shard }, index) => {
      const own = loaded[index];
      return own && this.terms.trusts(positionIn(shard, own.head), seenHeads[index] ?? 0) ? own : null;
    });
  }

  async commit(groups: readonly { shard: Shard; writes: readonly Write[] }[]): Promise<Committed[]> {
    const keys: string[] = [];
    for (const { shard } of groups) keys.push(shard.meta, shard.stream);
    const { out, places } = this;
    out.length = places.length = 0;
    for (const { shard, writes } of groups) {
      out.bytes(shard.packedGuard).uint(writes.length, 2);
      out.uint(
        writes.reduce((count, { before }) => count + Number(before.length === 0), 0),
        2,
      );
      out.sized(4, () => {
        let lastDay: Day | null = null;
        let dayIndex = 0;
        for (const write of writes) {
          if (write.day !== lastDay) dayIndex = write.day === null ? 0 : keys.push(dayKey(shard, write.day));
          lastDay = write.day;
          places.uint(keys.push(bucketKey(shard, write.bucket)), 2).uint(dayIndex, 2);
          writeChange(out, write);
        }
      });
    }
    const args = [this.outboxLimit, out.take(), places.take()];
    const [heads, lost] = await this.redis.run<[heads: number[], lost: number[]]>(COMMIT, keys, args);

    let next = 0;
    return groups.map(({ shard, writes }, index) => {
      const first = next;
      next += writes.length;
      const head = heads[index] as number;
      if (head === CHANGED) return 'changed';
      if (head === FULL) return 'full';
      this.terms.noteHead(positionIn(shard, head));
      return { head, isApplied: (write) => !lost.includes(first + write) };
    });
  }
}
