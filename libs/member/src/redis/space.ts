import type { Position } from '@daymark/outbox';
import type { Program } from '@daymark/program';
import { addMonths, DAY_MS, firstDayOf, monthOf, type Day } from '@daymark/rules';

export const DAY_BITMAP_MONTHS = 12;

/**
 * A program's keys in one partition, under one term and stamp. The stamp is `epoch` once Redis holds every
 * member, and `epoch:offset` while it is cold. Keys carry the epoch, so a new one starts empty.
 */
export interface Space {
  readonly programKey: number;
  readonly partition: number;
  readonly term: number;
  readonly stamp: string;
  readonly epoch: string;
  /** While cold: MySQL is right about a member whom Redis lacks, once it holds the outbox up to here. */
  readonly coldSince: Position | null;
  /** About how many members it had when it was opened. */
  readonly slots: number;
  readonly meta: string;
  readonly stream: string;
  readonly prefix: string;
}

/** The arguments with which a script checks that its space still holds. */
export function guardOf({ programKey, term, stamp }: Space): (string | number)[] {
  return [programKey, term, stamp];
}

export function bucketKey(space: Space, bucket: number): string {
  return `${space.prefix}m${bucket}`;
}

export function dayKey(space: Space, day: Day): string {
  return `${space.prefix}d${day}`;
}

export function positionIn({ partition, term }: Space, offset: number): Position {
  return { partition, term, offset };
}

/** The first day for which day bitmaps are written. */
export function dayBitmapsFrom(program: Program): Day {
  return firstDayOf(addMonths(monthOf(Math.floor(program.now() / DAY_MS) as Day), -DAY_BITMAP_MONTHS));
}
