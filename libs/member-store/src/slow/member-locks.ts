import { groupBy } from '@daymark/common';
import type { Program } from '@daymark/program';
import { HASH_TAGS, Locks, RedisStore } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { place, type Placed } from '../redis/placement';

export const LOCK_WAIT_MS = 10_000;

function nameOf(program: Program, { userId, partition }: Placed): string {
  return `member:{${HASH_TAGS[partition] ?? ''}}:${program.key}:${userId}`;
}

/** Has the callers for one member take turns, on every replica. Bulk work does without. */
@Injectable()
export class MemberLocks {
  constructor(
    private readonly redis: RedisStore,
    private readonly locks: Locks,
  ) {}

  /** Takes the members' turns in one order, so that two callers never wait for each other. */
  hold<T>(program: Program, userIds: readonly UserId[], work: () => Promise<T>): Promise<T> {
    const within = (inner: () => Promise<T>, userId: UserId) => (): Promise<T> =>
      this.locks.hold(nameOf(program, place(userId)), LOCK_WAIT_MS, inner);
    return userIds.toSorted().reduce(within, work)();
  }

  /** Waits for nobody: the work is given the members whose turn it has. */
  holdFree<T>(program: Program, userIds: readonly UserId[], work: (free: UserId[]) => Promise<T>): Promise<T> {
    const members = userIds.map(place);
    const calls = this.redis.perCall([...groupBy(members, ({ partition }) => partition).values()]);
    return this.locks.holdFree(
      calls.map((call) => call.flat().map((member) => nameOf(program, member))),
      (isHeld) => work(members.flatMap((member) => (isHeld(nameOf(program, member)) ? member.userId : []))),
    );
  }
}
