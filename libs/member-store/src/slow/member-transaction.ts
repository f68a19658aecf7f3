import { groupBy, ignore, Unavailable } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import type { Member, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Stored } from '../codec/record';
import { MemberRepository } from '../mysql/member.repository';
import { Outbox } from '../outbox/outbox';
import type { Cursor, Position } from '../outbox/position';
import { CatchUp, type CaughtUp } from '../recovery/catch-up';
import type { Receipt } from '../recovery/receipt';
import { dayBitsToWrite } from '../redis/day-bits';
import { FenceOwners } from '../redis/fence-owners';
import { FenceRepository, type Fence, type Fencing, type Standing, type WriteBack } from '../redis/fence.repository';
import { place } from '../redis/placement';
import { Shards } from '../redis/shards';

const ATTEMPTS = 5;
/** Leaves most of the MySQL pool to reads and the outbox. */
const AT_ONCE = 8;
const NOBODY: CaughtUp = { held: [] };

export interface Conclusion<T> {
  readonly result: T;
  /** The member before and after, with all months. A null `before` has all the member's day bits written anew. */
  readonly before: Member | null;
  readonly after: Member;
  /** What Redis is to hold. Empty for nothing. */
  readonly record: Buffer;
  readonly receipts?: readonly Receipt[];
}

/** What to do about a row that someone else has locked. */
type OnBusy = 'wait' | 'skip';

export interface Held extends Standing {
  readonly row: Stored;
}

/**
 * Runs with the members' rows locked, when MySQL has all that Redis decided, and gives a conclusion for each in the
 * same order, or for none to have them all tried again. It may run more than once.
 */
export type GroupWork<T> = (sql: Sql, held: readonly Held[]) => Promise<Conclusion<T>[]>;

/**
 * Takes a member away from Redis for one MySQL transaction: fences them, waits until MySQL has caught up,
 * runs the transaction, and writes the record back. Redlock keeps this orderly. What keeps it right is that the
 * transaction checks its fence while it holds the member's row: whoever took the fence over waits for that row.
 */
@Injectable()
export class MemberTransaction {
  private readonly inTurn = pLimit(AT_ONCE);

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly shards: Shards,
    private readonly fences: FenceRepository,
    private readonly owners: FenceOwners,
    private readonly members: MemberRepository,
    private readonly catchUp: CatchUp,
  ) {}

  /** The results are in the order of the users. Those whose fences are taken over come again in a later call of `work`. */
  async run<T>(
    program: Program,
    userIds: readonly UserId[],
    work: GroupWork<T>,
    committed?: (results: T[]) => Promise<void>,
  ): Promise<T[]> {
    const results = new Map<UserId, T>();
    for (let attempt = 0, waiting = userIds; waiting.length > 0; attempt++) {
      if (attempt === ATTEMPTS) throw new Unavailable('Other changes to this member keep getting in the way.');
      const concluded = await this.attemptInTurn(program, waiting, work, 'wait');
      for (const [{ member }, { result }] of concluded) results.set(member.userId, result);
      // At once, since the next attempt may fail.
      await committed?.([...concluded.values()].map(({ result }) => result));
      waiting = waiting.filter((userId) => !results.has(userId));
    }
    return userIds.map((userId) => results.get(userId) as T);
  }

  /** One attempt, which waits for nobody's row. Nothing has changed for a member whom the answer lacks. */
  async runOnFree<T>(program: Program, userIds: readonly UserId[], work: GroupWork<T>): Promise<Map<UserId, T>> {
    const concluded = userIds.length === 0 ? [] : await this.attemptInTurn(program, userIds, work, 'skip');
    return new Map([...concluded].map(([{ member }, { result }]) => [member.userId, result]));
  }

  /** Waits for a row outside any transaction, so that nobody else has to. */
  async awaitRow(program: Program, userId: UserId): Promise<void> {
    await this.database.use((sql) => this.members.awaitRow(sql, program, userId));
  }

  private attemptInTurn<T>(
    program: Program,
    userIds: readonly UserId[],
    work: GroupWork<T>,
    onBusy: OnBusy,
  ): Promise<Map<Fence, Conclusion<T>>> {
    return this.inTurn(() => this.owners.own((token) => this.attempt(program, userIds, token, work, onBusy)));
  }

  private async attempt<T>(
    program: Program,
    userIds: readonly UserId[],
    token: string,
    work: GroupWork<T>,
    onBusy: OnBusy,
  ): Promise<Map<Fence, Conclusion<T>>> {
    // A fence makes the member's check-ins wait, which must not happen for a change that cannot succeed.
    this.database.failIfAway();
    const fencings: Fencing[] = [];
    const progress = { mayCommit: false, isGivenUp: false };
    const stored: { cursors?: readonly Cursor[] | null; caughtUp?: () => Promise<void> } = {};
    const positions = (): Position[] => fencings.map(({ position }) => position);
    const transact = async (sql: Sql): Promise<Map<Fence, Conclusion<T>>> => {
      const cursors = (stored.cursors = await this.outbox.storeFences(sql, positions()));
      const { held, committed } = cursors ? await this.hold(sql, program, fencings, cursors, onBusy) : NOBODY;
      stored.caughtUp = committed;
      const conclusions = held.length === 0 ? [] : await work(sql, held);
      // A transaction that was given up for lost can still get here, after the fences are gone.
      if (progress.isGivenUp) throw new Unavailable('The change took too long.');
      progress.mayCommit = true;
      return new Map(conclusions.map((conclusion, index) => [(held[index] as Held).fence, conclusion]));
    };

    try {
      const byPartition = groupBy(userIds.map(place), ({ partition }) => partition);
      await this.shards.withinEach(program.key, [...byPartition.keys()], async (shards) => {
        const groups = shards.map((shard) => ({ shard, members: byPartition.get(shard.partition) ?? [] }));
        const made = await this.fences.fence(groups, token);
        fencings.push(...made.filter((fencing) => fencing !== null));
        return made.map(Boolean);
      });
      const flushed = await Promise.all(fencings.map(({ position }) => this.outbox.flushBefore(position)));
      const concluded = flushed.every(Boolean)
        ? await this.database.transaction(transact)
        : new Map<Fence, Conclusion<T>>();
      if (stored.cursors) this.outbox.noteStored(stored.cursors);
      const written = this.writeBack(fencings, stored.cursors ?? [], (fence) => {
        const conclusion = concluded.get(fence);
        if (!conclusion) return asItWas(fence);
        const { before, after, record, receipts } = conclusion;
        return [
          {
            fence,
            record,
            receipts,
            bits: dayBitsToWrite(program, fence.isRecordCurrent ? before : null, after),
            isChanged: before !== after || stored.caughtUp !== undefined,
          },
        ];
      });
      // The records are on their way before any answer is, and whoever is quicker finds the fences. Bulk work waits.
      if (onBusy === 'wait') await written;
      await stored.caughtUp?.();
      if (stored.cursors === null) await this.outbox.verifyEach(positions());
      return concluded;
    } catch (error) {
      progress.isGivenUp = true;
      // After a commit whose answer was lost, only MySQL knows the members, so the fences stay.
      if (!progress.mayCommit) await this.writeBack(fencings, [], asItWas);
      throw error;
    }
  }

  /** Locks the members' rows, and returns those whose fences still stand after that, caught up where they need it. */
  private async hold(
    sql: Sql,
    program: Program,
    fencings: readonly Fencing[],
    cursors: readonly Cursor[],
    onBusy: OnBusy,
  ): Promise<CaughtUp> {
    const userIds = fencings.flatMap(({ fences }) => fences.map(({ member }) => member.userId));
    const rows = await (onBusy === 'wait'
      ? this.members.lock(sql, program, userIds)
      : this.members.lockFree(sql, program, userIds));
    // Before the records, or one that an erasure's receipt has put an end to would pass for the member's return.
    const receiptsOf = await this.catchUp.receiptsOfRecovering(program, fencings, cursors);
    const held = (await this.fences.standing(fencings)).flatMap(({ fence, record }) => {
      const row = rows.get(fence.member.userId);
      return row ? { fence, record, row } : [];
    });
    return this.catchUp.ofHeld(sql, program, held, receiptsOf);
  }

  /** Where this fails, the next request for the member finds the fence and clears it. */
  private async writeBack(
    fencings: readonly Fencing[],
    cursors: readonly Cursor[],
    writesFor: (fence: Fence) => WriteBack[],
  ): Promise<void> {
    const endings = fencings.map((fencing) => ({
      fencing,
      writes: fencing.fences.flatMap(writesFor),
      commits: cursors.find(({ partition }) => partition === fencing.shard.partition)?.commits,
    }));
    await this.fences.unfence(endings).catch(ignore);
  }
}

function asItWas(fence: Fence): WriteBack[] {
  return fence.isRecordCurrent ? [{ fence, record: fence.record, bits: new Map(), isChanged: false }] : [];
}
