import { groupBy, Unavailable } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import { Outbox, Terms } from '@daymark/outbox';
import type { Program } from '@daymark/program';
import { Locks } from '@daymark/redis';
import type { Member, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Act } from './act';
import { NOT_STORED, type Stored } from './codec/record';
import { dayBitsToWrite } from './day-bits';
import { MemberRepository } from './mysql/member.repository';
import { BusyMarkRepository, type BusyMark, type Marking, type WriteBack } from './redis/busy-mark.repository';
import { place } from './redis/placement';
import { Spaces } from './redis/spaces';

const LOCK_WAIT_MS = 10_000;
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

export interface Held {
  readonly row: Stored;
  readonly mark: BusyMark;
}

/** The same for many members, with a conclusion for each in the same order. */
export type GroupWork<T> = (sql: Sql, held: readonly Held[]) => Promise<Conclusion<T>[]>;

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

  async run<T>({ program, userId }: Act, work: MemberWork<T>): Promise<T> {
    this.database.failIfAway();
    if (this.inTurn.pendingCount >= MAX_WAITING) throw new Unavailable('Too many changes are waiting for MySQL.');
    const alone: GroupWork<T> = (sql, held) => Promise.all(held.map(({ row, mark }) => work(sql, row, mark)));
    const results = await this.locks.hold(`member:${program.key}:${userId}`, LOCK_WAIT_MS, () =>
      this.runMany(program, [userId], alone),
    );
    return results[0] as T;
  }

  /** Takes many members at once, without Redlock. Those whose marks are taken over come again in a later call of `work`. */
  async runMany<T>(program: Program, userIds: readonly UserId[], work: GroupWork<T>): Promise<T[]> {
    const results: T[] = [];
    const waiting = new Set(userIds);
    for (let attempt = 0; waiting.size > 0; attempt++) {
      if (attempt === ATTEMPTS) throw new Unavailable('Other changes to this member keep getting in the way.');
      for (const [{ member }, { result }] of await this.inTurn(() => this.attempt(program, [...waiting], work))) {
        waiting.delete(member.userId);
        results.push(result);
      }
    }
    return results;
  }

  /** Nothing has changed for a member whom the answer lacks. */
  private async attempt<T>(
    program: Program,
    userIds: readonly UserId[],
    work: GroupWork<T>,
  ): Promise<Map<BusyMark, Conclusion<T>>> {
    // A mark makes the member's check-ins wait, which must not happen for a change that cannot succeed.
    this.database.failIfAway();
    const markings: Marking[] = [];
    const progress = { mayCommit: false, isGivenUp: false };
    const transact = async (sql: Sql): Promise<Map<BusyMark, Conclusion<T>>> => {
      const held = await this.hold(sql, program, markings);
      const conclusions = held.length === 0 ? [] : await work(sql, held);
      // A transaction that was given up for lost can still get here, after the marks are gone.
      if (progress.isGivenUp) throw new Unavailable('The change took too long.');
      progress.mayCommit = true;
      return new Map(held.map(({ mark }, index) => [mark, conclusions[index] as Conclusion<T>]));
    };

    try {
      const byPartition = [...groupBy(userIds.map(place), ({ partition }) => partition)];
      await Promise.all(
        byPartition.map(async ([partition, members]) => {
          markings.push(await this.spaces.within(program.key, partition, (space) => this.marks.mark(space, members)));
        }),
      );
      const flushed = await Promise.all(markings.map(({ position }) => this.outbox.flush(position)));
      const concluded = flushed.every(Boolean)
        ? await this.database.transaction(transact)
        : new Map<BusyMark, Conclusion<T>>();
      await this.writeBack(markings, (mark) => {
        const conclusion = concluded.get(mark);
        if (!conclusion) return [];
        const { before, after, record } = conclusion;
        return [
          {
            mark,
            record,
            bits: dayBitsToWrite(program, mark.isRecordCurrent ? before : null, after),
            isChanged: before !== after,
          },
        ];
      });
      return concluded;
    } catch (error) {
      progress.isGivenUp = true;
      // After a commit whose answer was lost, only MySQL knows the members, so the marks stay.
      if (!progress.mayCommit) {
        await this.writeBack(markings, (mark) =>
          mark.isRecordCurrent ? [{ mark, record: mark.record, bits: new Map(), isChanged: false }] : [],
        );
      }
      throw error;
    }
  }

  /** Locks the members' rows, and returns those whose marks still stand after that. */
  private async hold(sql: Sql, program: Program, markings: readonly Marking[]): Promise<Held[]> {
    if (
      !(await this.terms.pin(
        sql,
        markings.map(({ position }) => position),
      ))
    )
      return [];
    const rows = await this.members.lock(
      sql,
      program,
      markings.flatMap(({ marks }) => marks.map(({ member }) => member.userId)),
    );
    const standing = await Promise.all(markings.map((marking) => this.marks.standing(marking)));
    return standing.flat().map((mark) => ({ mark, row: rows.get(mark.member.userId) ?? NOT_STORED }));
  }

  /** Where this fails, the next request for the member finds the mark and clears it. */
  private async writeBack(markings: readonly Marking[], writesFor: (mark: BusyMark) => WriteBack[]): Promise<void> {
    await Promise.allSettled(markings.map((marking) => this.marks.unmark(marking, marking.marks.flatMap(writesFor))));
  }
}
