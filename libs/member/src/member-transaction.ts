import { ignore, Unavailable } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import { Outbox, Terms } from '@daymark/outbox';
import { Locks } from '@daymark/redis';
import type { Member } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Act } from './act';
import type { Stored } from './codec/record';
import { dayBitsToWrite } from './day-bits';
import { MemberRepository } from './mysql/member.repository';
import { BusyMarkRepository, type BusyMark } from './redis/busy-mark.repository';
import { place } from './redis/placement';
import { Spaces } from './redis/spaces';

const LOCK_WAIT_MS = 8000;
const ATTEMPTS = 5;
/** Leaves most of the MySQL pool to reads and the outbox. */
const AT_ONCE = 8;
const MAX_WAITING = 5000;

export interface Conclusion<T> {
  readonly result: T;
  /** The member before and after, with all months. A null `before` has all the member's day bits written anew. */
  readonly before: Member | null;
  readonly after: Member;
  /** What Redis is to hold. Empty for nothing. */
  readonly record: Buffer;
}

/** Runs with the member's row locked, when MySQL has all that Redis decided. It may run more than once. */
export type MemberWork<T> = (sql: Sql, row: Stored, mark: BusyMark) => Promise<Conclusion<T>>;

/**
 * Takes a member away from Redis for one MySQL transaction: marks them busy, waits until MySQL has caught up,
 * runs the transaction, and writes the record back. Redlock keeps this orderly. What keeps it right is that the
 * transaction checks its mark while it holds the member's row: whoever took the mark over waits for that row.
 */
@Injectable()
export class MemberTransaction {
  private readonly inTurn = pLimit(AT_ONCE);

  constructor(
    private readonly database: Database,
    private readonly locks: Locks,
    private readonly outbox: Outbox,
    private readonly terms: Terms,
    private readonly spaces: Spaces,
    private readonly marks: BusyMarkRepository,
    private readonly members: MemberRepository,
  ) {}

  async run<T>(act: Act, work: MemberWork<T>): Promise<T> {
    this.database.failIfAway();
    if (this.inTurn.pendingCount >= MAX_WAITING) throw new Unavailable('Too many changes are waiting for MySQL.');
    return this.locks.hold(`member:${act.program.key}:${act.userId}`, LOCK_WAIT_MS, async () => {
      for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
        const conclusion = await this.inTurn(() => this.attempt(act, work));
        if (conclusion) return conclusion.result;
      }
      throw new Unavailable('Other changes to this member keep getting in the way.');
    });
  }

  /** Null if the mark was lost, and nothing has changed. */
  private async attempt<T>({ program, userId }: Act, work: MemberWork<T>): Promise<Conclusion<T> | null> {
    // A mark makes the member's check-ins wait, which must not happen for a change that cannot succeed.
    this.database.failIfAway();
    const placed = place(userId);
    const mark = await this.spaces.within(program.key, placed.partition, (space) => this.marks.mark(space, placed));

    const progress = { mayCommit: false, isGivenUp: false };
    const transact = async (sql: Sql): Promise<Conclusion<T> | null> => {
      if (!(await this.terms.pin(sql, mark.position))) return null;
      const row = await this.members.lock(sql, program, userId);
      if (!(await this.marks.stillStands(mark))) return null;
      const conclusion = await work(sql, row, mark);
      // A transaction that was given up for lost can still get here, after the mark is gone.
      if (progress.isGivenUp) throw new Unavailable('The change took too long.');
      progress.mayCommit = true;
      return conclusion;
    };

    try {
      const conclusion = (await this.outbox.flush(mark.position)) ? await this.database.transaction(transact) : null;
      if (conclusion) {
        const bits = dayBitsToWrite(program, mark.isRecordCurrent ? conclusion.before : null, conclusion.after);
        // The change is made. If this fails, the next request for the member finds the mark and clears it.
        await this.marks.unmark(mark, conclusion.record, bits, conclusion.before !== conclusion.after).catch(ignore);
      }
      return conclusion;
    } catch (error) {
      progress.isGivenUp = true;
      // After a commit whose answer was lost, only MySQL knows the member, so the mark stays.
      if (!progress.mayCommit && mark.isRecordCurrent)
        await this.marks.unmark(mark, mark.record, new Map(), false).catch(ignore);
      throw error;
    }
  }
}
