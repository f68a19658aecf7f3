import { CONFIG, type Config } from '@daymark/common';
import { Terms } from '@daymark/outbox';
import { PARTITION_COUNT, RedisStore } from '@daymark/redis';
import type { Day } from '@daymark/rules';
import { Inject, Injectable } from '@nestjs/common';
import { ByteWriter } from '../codec/bytes';
import { writeChange, type PackedChange } from '../codec/packed-change';
import commitLua from './lua/commit.lua';
import loadLua from './lua/load.lua';
import type { Placed } from './placement';
import { recordScript } from './record-script';
import { bucketKey, dayKey, positionIn, type Space } from './space';

const LOAD = recordScript(loadLua);
const COMMIT = recordScript(commitLua);
const CHANGED = -1;
const FULL = -2;

export interface Loaded {
  readonly head: number;
  readonly values: readonly (Buffer | null)[];
}

export interface Write extends PackedChange {
  readonly bucket: number;
  /** The day bitmap in which the member's bit is set. */
  readonly day: Day | null;
}

export type Committed = { readonly head: number; readonly isApplied: (index: number) => boolean } | 'changed' | 'full';

/** The two round trips of a check-in. Each takes one program's members in the partitions of one call. */
@Injectable()
export class RecordRepository {
  private readonly out = new ByteWriter();
  private readonly outboxLimit: number;

  constructor(
    @Inject(CONFIG) config: Config,
    private readonly redis: RedisStore,
    private readonly terms: Terms,
  ) {
    this.outboxLimit = Math.ceil(config.DAYMARK_OUTBOX_LIMIT / PARTITION_COUNT);
  }

  /** Null where the space has changed, or Redis has gone back in time. */
  async load(
    programKey: number,
    groups: readonly { space: Space; members: readonly Placed[] }[],
  ): Promise<(Loaded | null)[]> {
    const keys: string[] = [];
    let lines = '';
    const seenHeads = groups.map(({ space }) => this.terms.seenHeadOf(space.partition));
    for (const { space, members } of groups) {
      keys.push(space.meta);
      lines += `${space.term}\n${space.stamp}\n${members.length}\n`;
      for (const { userId, bucket } of members) {
        keys.push(bucketKey(space, bucket));
        lines += `${userId}\n`;
      }
    }
    const reply = await this.redis.run<(number | Buffer | null)[]>(LOAD, keys, [programKey, lines]);

    let next = 0;
    return groups.map(({ space, members }, index) => {
      const head = reply[next++] as number;
      if (head === CHANGED) return null;
      const values = reply.slice(next, (next += members.length)) as (Buffer | null)[];
      return this.terms.trusts(positionIn(space, head), seenHeads[index] ?? 0) ? { head, values } : null;
    });
  }

  async commit(
    programKey: number,
    groups: readonly { space: Space; writes: readonly Write[] }[],
  ): Promise<Committed[]> {
    const keys: string[] = [];
    for (const { space } of groups) keys.push(space.meta, space.stream);
    const { out } = this;
    out.length = 0;
    for (const { space, writes } of groups) {
      out.sized(1, () => out.utf8(String(space.term))).sized(1, () => out.utf8(space.stamp));
      out.sized(4, () => {
        let lastDay: Day | null = null;
        let dayIndex = 0;
        for (const write of writes) {
          if (write.day !== lastDay) dayIndex = write.day === null ? 0 : keys.push(dayKey(space, write.day));
          lastDay = write.day;
          writeChange(out.uint(keys.push(bucketKey(space, write.bucket)), 2).uint(dayIndex, 2), write);
        }
      });
    }
    const reply = await this.redis.run<(number | Buffer)[]>(COMMIT, keys, [programKey, this.outboxLimit, out.take()]);

    return groups.map(({ space }, index) => {
      const head = reply[2 * index] as number;
      if (head === CHANGED) return 'changed';
      if (head === FULL) return 'full';
      this.terms.noteHead(positionIn(space, head));
      const verdicts = (reply[2 * index + 1] as Buffer).toString();
      return { head, isApplied: (write) => verdicts[write] === '1' };
    });
  }
}
