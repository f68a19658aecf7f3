import { Unavailable } from '@daymark/common';
import {
  BitmapRepository,
  bucketRanges,
  SightingRepository,
  SLOTS_PER_STRETCH,
  Spaces,
  type Sighting,
  type Space,
  type Stretch,
} from '@daymark/member';
import type { Day, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Audit } from './audit';
import { Examiner, type Examination } from './examiner';

/** The pieces of a small partition share their queries. */
const MEMBERS_PER_EXAMINATION = 400;

export interface Scan extends Pick<Examination, 'isWanted'> {
  readonly report: (progress: number) => void;
  /** Told of bits in slots that no member has. `space` is as it was when the scan began. */
  readonly onStrayBits: (space: Space, day: Day, slots: readonly number[]) => Promise<void>;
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
    private readonly spaces: Spaces,
    private readonly sightings: SightingRepository,
    private readonly bitmaps: BitmapRepository,
    private readonly examiner: Examiner,
  ) {}

  /** Returns how many members it examined. */
  async scan(audit: Audit, partition: number, scan: Scan): Promise<number> {
    const start = await this.spaces.openAfresh(audit.program.key, partition);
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
  private async scanMembers(audit: Audit, start: Space, first: number, owned: Uint8Array, scan: Scan): Promise<number> {
    const stretches = (await this.read(audit, start, first)).filter(({ bits }) => bits.length > 0);
    const isInStretch = ({ slot }: Sighting): boolean =>
      slot === null ? first === 0 : slot >= first && slot < first + SLOTS_PER_STRETCH;
    const ranges = bucketRanges({ ...start, slots: Math.max(1, start.slots) });
    const sharingSlots = new Set<UserId>();
    let waiting: Sighting[] = [];
    let members = 0;
    for (const [index, range] of ranges.entries()) {
      audit.signal.throwIfAborted();
      const { sightings: all } = await this.inEpoch(start, (space) => this.sightings.scan(space, range, start.slots));
      const sightings = all.filter(isInStretch).map((sighting) => {
        if (sighting.slot === null) return sighting;
        const bit = sighting.slot - first;
        if (hasBit(owned, bit)) sharingSlots.add(sighting.userId);
        owned[bit >> 3] = (owned[bit >> 3] ?? 0) | (128 >> (bit & 7));
        const setDays = stretches.filter(({ bits }) => hasBit(bits, bit)).map(({ day }) => day);
        return { ...sighting, askedDays: audit.bitmapDays, setDays };
      });
      waiting = waiting.concat(sightings);
      if (waiting.length >= (index === ranges.length - 1 ? 1 : MEMBERS_PER_EXAMINATION)) {
        members += await this.examiner.examine(audit, waiting, { ...scan, sharingSlots });
        waiting = [];
        sharingSlots.clear();
      }
      scan.report((index + 1) / ranges.length);
    }
    return members;
  }

  private read({ bitmapDays }: Audit, start: Space, first: number): Promise<Stretch[]> {
    return this.inEpoch(start, (space) => this.bitmaps.read(space, bitmapDays, first));
  }

  /** Slots mean something only within one epoch. */
  private async inEpoch<T>(start: Space, step: (space: Space) => Promise<T | null>): Promise<T> {
    return this.spaces.within(start.programKey, start.partition, async (space) => {
      const result = await step(space);
      if (result !== null && space.epoch !== start.epoch) throw new Unavailable('Redis was rebuilt during the scan.');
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
