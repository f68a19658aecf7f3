import { sliceOf } from '@daymark/http';
import { MemberStore, type UsersReading } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import {
  addMonths,
  earlier,
  isBlocked,
  later,
  mergeMonths,
  monthOf,
  periodOf,
  periodsOfStreak,
  sharedStreak,
  span,
  type Day,
  type Month,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { SharedStreakList, SharedStreakQuery } from './shared-streak.schemas';

const FIRST_DAY = 0 as Day;
/** Most streaks are short, so a look into the archive takes few months at first, and more each time. */
const FIRST_LOOK_MONTHS = 2;
const LOOK_GROWTH = 4;

type Friend = Pick<UsersReading, 'userId' | 'member'>;

@Injectable()
export class SharedStreakService {
  constructor(private readonly store: MemberStore) {}

  async list(program: Program, userId: UserId, query: SharedStreakQuery): Promise<SharedStreakList> {
    const { items: friendIds, next } = sliceOf(query.user, query);
    const readings = await this.store.readMany(program, [userId, ...friendIds]);
    const own = (await this.periodsOf(program, readings.slice(0, 1), query.since ?? FIRST_DAY)).get(userId) ?? [];
    // Nothing from before the member's own streak can be shared.
    const theirs = own[0] === undefined ? null : await this.periodsOf(program, readings.slice(1), own[0]);
    const periods = new Set(own);
    return {
      items: friendIds.map((id) => ({ userId: id, current: sharedStreak(periods, theirs?.get(id) ?? []) })),
      next,
      stale: readings.find(({ stale }) => stale)?.stale,
    };
  }

  /** The periods of each one's streak. Blocked members have none. */
  private async periodsOf(program: Program, friends: readonly Friend[], since: Day): Promise<Map<UserId, Day[]>> {
    const found = new Map<UserId, Day[]>();
    const firstMonth = monthOf(periodOf(since, program.rules).from);
    let unsure = friends.filter(({ member }) => !isBlocked(member));
    for (let months = FIRST_LOOK_MONTHS; ; months *= LOOK_GROWTH) {
      for (const { userId, member } of unsure) {
        const periods = periodsOfStreak(member, since, program.rules);
        if (periods) found.set(userId, periods);
      }
      unsure = unsure.filter(({ userId }) => !found.has(userId));
      if (unsure.length === 0) return found;
      unsure = await this.withEarlierMonths(program, unsure, months, firstMonth);
    }
  }

  private async withEarlierMonths(
    program: Program,
    friends: readonly Friend[],
    count: number,
    firstMonth: Month,
  ): Promise<Friend[]> {
    const held = friends.flatMap(({ member }) => member.heldFrom ?? []);
    const heldFrom = later(firstMonth, addMonths(held.reduce(earlier), -count));
    const archived = await this.store.readMonths(
      program,
      friends.map(({ userId }) => userId),
      span(heldFrom, addMonths(held.reduce(later), -1)),
    );
    return friends.map(({ userId, member }) => ({
      userId,
      member: { ...member, heldFrom, tail: null, months: mergeMonths(member.months, archived.get(userId)) },
    }));
  }
}
