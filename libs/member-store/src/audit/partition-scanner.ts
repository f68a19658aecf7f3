import { Unavailable } from '@daymark/common';
import type { Day, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { bucketRanges } from '../redis/bulk-record.repository';
import type { Shard } from '../redis/shard';
import { Shards } from '../redis/shards';
import type { Audit } from './audit';
import { BitmapRepository, SLOTS_PER_STRETCH, type Stretch } from './bitmap.repository';
import { Examiner, type Examination } from './examiner';
import { RedisSnapshotRepository } from './redis-snapshot.repository';
import type { RedisSnapshot } from './snapshots';

/** The pieces of a small partition share their queries. */
const MEMBERS_PER_EXAMINATION = 400;

export interface Scan extends Pick<Examination, 'isWanted'> {
  readonly report: (progress: number) => void;
  /** Told of bits in slots that no member has. `shard` is as it was when the scan began. */
  readonly onStrayBits: (shard: Shard, day: Day, slots: readonly number[]) => Promise<void>;
}

function hasBit(bits: Uint8Array, index: number): boolean {
  return ((bits[index >> 3] ?? 0) & (128 >> (index & 7))) !== 0;
}

/**
 * Goes through all that Redis holds of a program in one partition. It keeps one stretch of the day bitmaps in
 * memory, so a partition with more members than that is read once for each stretch.
 */
@Injectable()
export class PartitionScanner {
  constructor(
    private readonly shards: Shards,
    private readonly redisSnapshots: RedisSnapshotRepository,
    private readonly bitmaps: BitmapRepository,
    private readonly examiner: Examiner,
  ) {}

  /** Returns how many members it examined. */
  async scan(audit: Audit, partition: number, scan: Scan): Promise<number> {
    const start = await this.shards.openAfresh(audit.program.key, partition);
    const passes = Math.max(1, Math.ceil(start.slots / SLOTS_PER_STRETCH));
    let members = 0;
    for (let pass = 0, longest = 0; pass < passes || pass * SLOTS_PER_STRETCH < longest; pass++) {
      audit.signal.throwIfAborted();
      const first = pass * SLOTS_PER_STRETCH;
      const owned = new Uint8Array(SLOTS_PER_STRETCH / 8);
      const report = (progress: number): void => scan.report((pass + progress) / passes);
      if (pass < passes) members += await this.scanMembers(audit, start, first, owned, { ...scan, report });

      // Read afresh: a member who was erased during the scan had bits before it.
      for (const stretch of await this.read(audit, start, first)) {
        longest = Math.max(longest, stretch.length);
        const strays = straysIn(stretch, first, owned, start.slots);
        if (strays.length > 0) await scan.onStrayBits(start, stretch.day, strays);
      }
    }
    return members;
  }

  /** Examines the members whose slots lie in the stretch, and notes those slots in `owned`. */
  private async scanMembers(audit: Audit, start: Shard, first: number, owned: Uint8Array, scan: Scan): Promise<number> {
    const stretches = (await this.read(audit, start, first)).filter(({ bits }) => bits.length > 0);
    const isInStretch = ({ slot }: RedisSnapshot): boolean =>
      slot === null ? first === 0 : slot >= first && slot < first + SLOTS_PER_STRETCH;
    const ranges = bucketRanges({ ...start, slots: Math.max(1, start.slots) });
    const sharingSlots = new Set<UserId>();
    let waiting: RedisSnapshot[] = [];
    let members = 0;
    for (const [index, range] of ranges.entries()) {
      audit.signal.throwIfAborted();
      const { snapshots: all } = await this.inGeneration(start, (shard) =>
        this.redisSnapshots.scan(shard, range, start.slots),
      );
      const snapshots = all.filter(isInStretch).map((snapshot) => {
        if (snapshot.slot === null) return snapshot;
        const bit = snapshot.slot - first;
        if (hasBit(owned, bit)) sharingSlots.add(snapshot.userId);
        owned[bit >> 3] = (owned[bit >> 3] ?? 0) | (128 >> (bit & 7));
        const setDays = stretches.filter(({ bits }) => hasBit(bits, bit)).map(({ day }) => day);
        return { ...snapshot, askedDays: audit.bitmapDays, setDays };
      });
      waiting = waiting.concat(snapshots);
      if (waiting.length >= (index === ranges.length - 1 ? 1 : MEMBERS_PER_EXAMINATION)) {
        members += await this.examiner.examine(audit, waiting, { ...scan, sharingSlots });
        waiting = [];
        sharingSlots.clear();
      }
      scan.report((index + 1) / ranges.length);
    }
    return members;
  }

  private read({ bitmapDays }: Audit, start: Shard, first: number): Promise<Stretch[]> {
    return this.inGeneration(start, (shard) => this.bitmaps.read(shard, bitmapDays, first));
  }

  /** Slots mean something only within one generation. */
  private async inGeneration<T>(start: Shard, step: (shard: Shard) => Promise<T | null>): Promise<T> {
    return this.shards.within(start.programKey, start.partition, async (shard) => {
      const result = await step(shard);
      if (result !== null && shard.generation !== start.generation)
        throw new Unavailable('Redis was rebuilt during the scan.');
      return result;
    });
  }
}

/** A slot is never given out twice, so one that was given out before the scan and not met in it has no member. */
function straysIn({ bits, slots }: Stretch, first: number, owned: Uint8Array, slotsBefore: number): number[] {
  const strays: number[] = [];
  for (let byte = 0; byte < bits.length; byte++) {
    if (((bits[byte] ?? 0) & ~(owned[byte] ?? 0)) === 0) continue;
    for (let bit = 8 * byte; bit < 8 * (byte + 1); bit++) {
      const slot = first + bit;
      if (hasBit(bits, bit) && !hasBit(owned, bit) && (slot < slotsBefore || slot >= slots)) strays.push(slot);
    }
  }
  return strays;
}
