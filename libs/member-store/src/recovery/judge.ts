import { isDeepStrictEqual } from 'node:util';
import { addDays, DAY_MS, type UserId } from '@daymark/rules';
import { countersOf } from '../audit/compare';
import type { Stored } from '../codec/record';
import type { IsBuried } from '../step';

/** A member's record in Redis, at the point that MySQL should have reached. Empty if they had none. */
export interface Expected {
  readonly userId: UserId;
  readonly record: Buffer;
  /** False if MySQL may rightly know more: the record lay under an abandoned fence, or the shard is cold. */
  readonly isRecordCurrent: boolean;
}

export interface Evidence {
  readonly inMysql: Stored;
  readonly inRedis: Stored;
  readonly isRecordCurrent: boolean;
  /** When the member was last erased, if a receipt tells. */
  readonly erasedAt: number | undefined;
  /** By MySQL's tombstones. */
  readonly isBuried: IsBuried;
  /** Whether the program's days can be set against real time. */
  readonly hasRealClock: boolean;
}

export function areSame(a: Stored, b: Stored): boolean {
  return a.version === b.version && isDeepStrictEqual(countersOf(a.member), countersOf(b.member));
}

/**
 * Which store is ahead on a member about whom they differ. `erased` is Redis too, and what MySQL has is from before an
 * erasure. Versions begin again after one, so they alone cannot tell.
 */
export function judge(evidence: Evidence): 'mysql' | 'redis' | 'erased' {
  const { inMysql, inRedis, isRecordCurrent, erasedAt, isBuried, hasRealClock } = evidence;
  const { firstDay, undone } = inRedis.member;
  if (inMysql.version === 0) {
    // An erasure whose fence was abandoned leaves its record behind.
    const begunAt = hasRealClock && firstDay !== null ? addDays(firstDay, -1) * DAY_MS : 0;
    return !isRecordCurrent && isBuried(Math.max(begunAt, (erasedAt ?? -1) + 1)) ? 'mysql' : 'redis';
  }
  if (erasedAt !== undefined && !isBuried(erasedAt)) return 'erased';
  if (!isRecordCurrent && inRedis.version <= inMysql.version) return 'mysql';

  const oldest = inMysql.member.firstDay;
  const hasLostOldest = oldest !== null && (firstDay ?? Infinity) > oldest && !undone.includes(oldest);
  return hasLostOldest || inRedis.version < inMysql.version ? 'erased' : 'redis';
}
