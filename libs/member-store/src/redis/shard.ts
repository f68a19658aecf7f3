import { ByteWriter } from '@daymark/common';
import type { Program } from '@daymark/program';
import { addMonths, DAY_MS, firstDayOf, monthOf, type Day } from '@daymark/rules';
import type { PartitionKeys } from '../outbox/outbox.repository';
import type { Position } from '../outbox/position';

export const DAY_BITMAP_MONTHS = 12;

/**
 * A program's keys in one partition, under one term and cache state. The cache state is `generation` once Redis
 * holds every member, and `generation:offset` while it is cold. Keys carry the generation, so a new one starts empty.
 */
export interface Shard {
  readonly programKey: number;
  readonly partition: number;
  readonly term: number;
  readonly cacheState: string;
  readonly generation: string;
  /** While cold: MySQL is right about a member whom Redis lacks, once it holds the outbox up to here. */
  readonly coldSince: Position | null;
  /** About how many members it had when it was opened. */
  readonly slots: number;
  readonly meta: string;
  readonly stream: string;
  readonly receipts: PartitionKeys['receipts'];
  readonly prefix: string;
  /** What `guardOf` gives, each after its length, for the script of every check-in. */
  readonly packedGuard: Buffer;
}

type Guard = Pick<Shard, 'programKey' | 'term' | 'cacheState'>;

/** The arguments with which a script checks that its shard still holds. */
export function guardOf({ programKey, term, cacheState }: Guard): (string | number)[] {
  return [programKey, term, cacheState];
}

export function packGuard(guard: Guard): Buffer {
  const out = new ByteWriter();
  for (const part of guardOf(guard)) out.sized(1, () => out.utf8(String(part)));
  return out.take();
}

export function bucketKey(shard: Shard, bucket: number): string {
  return `${shard.prefix}m${bucket}`;
}

export function dayKey(shard: Shard, day: Day): string {
  return `${shard.prefix}d${day}`;
}

export function positionIn({ partition, term }: Shard, offset: number): Position {
  return { partition, term, offset };
}

/** The first day for which day bitmaps are written. */
export function dayBitmapsFrom(program: Program): Day {
  return firstDayOf(addMonths(monthOf(Math.floor(program.now() / DAY_MS) as Day), -DAY_BITMAP_MONTHS));
}
