import { ignore, Problem, SharedRuns, Unavailable } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import { Outbox, Terms, type Delivery } from '@daymark/outbox';
import type { Program } from '@daymark/program';
import { Locks } from '@daymark/redis';
import { Refusal, unchanged, type Member, type Outcome, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { actOn, type Act } from './act';
import { isWorthStoring, type Change } from './change';
import { ChangeStore } from './change-store';
import { decodeRecord, encodeRecord, type Stored } from './codec/record';
import { dayBitsToWrite } from './day-bits';
import { lackingMonths, MonthRestorer } from './month-restorer';
import { HistoryRepository, type History } from './mysql/history.repository';
import { MemberRepository } from './mysql/member.repository';
import { BusyMarkRepository, type BusyMark } from './redis/busy-mark.repository';
import { place } from './redis/placement';
import { Spaces } from './redis/spaces';
import { toRecord } from './to-record';

const LOCK_WAIT_MS = 8000;
const ATTEMPTS = 5;

/** Applies a rule to a whole history. It may read through `sql`, and may run more than once. */
export type Decision<T extends Outcome> = (history: History, sql: Sql) => T | Promise<T>;

export interface Decided<T> {
  readonly outcome: T;
  /** Null if nothing was stored. */
  readonly change: Change | null;
}

interface Verdict<T> {
  readonly result: Decided<T> | { readonly error: unknown };
  /** The member before and after, with all months, and the record that MySQL now stands for. */
  readonly before: Member;
  readonly after: Member;
  readonly record: Buffer;
  readonly announcement?: Delivery;
}

/**
 * Changes that MySQL decides: mark the member busy in Redis, wait until MySQL has caught up, decide and store in
 * one transaction, write the record back. Redlock keeps this orderly. What keeps it right is that the transaction
 * checks its mark while it holds the member's row: whoever took the mark over waits for that row.
 */
@Injectable()
export class SlowPath {
  private readonly refreshes = new SharedRuns<string, unknown>();

  constructor(
    private readonly database: Database,
    private readonly locks: Locks,
    private readonly outbox: Outbox,
    private readonly terms: Terms,
    private readonly spaces: Spaces,
    private readonly marks: BusyMarkRepository,
    private readonly members: MemberRepository,
    private readonly histories: HistoryRepository,
    private readonly restorer: MonthRestorer,
    private readonly changes: ChangeStore,
  ) {}

  run<T extends Outcome>(act: Act, decide: Decision<T>): Promise<Decided<T>> {
    return this.locks.hold(`member:${act.program.key}:${act.userId}`, LOCK_WAIT_MS, async () => {
      for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
        const result = await this.attempt(act, decide);
        if (result && 'error' in result) throw result.error;
        if (result) return result;
      }
      throw new Unavailable('Other changes to this member keep getting in the way.');
    });
  }

  /** Makes the two stores agree about a member, and clears a mark that its owner abandoned. */
  async refresh(program: Program, userId: UserId): Promise<void> {
    const act = actOn(program, userId);
    await this.refreshes.run(`${program.key}:${userId}`, () => this.run(act, ({ member }) => unchanged(member)));
  }

  /** Null if the mark was lost, and nothing has changed. */
  private async attempt<T extends Outcome>(act: Act, decide: Decision<T>): Promise<Verdict<T>['result'] | null> {
    const placed = place(act.userId);
    const mark = await this.spaces.within(act.program.key, placed.partition, (space) => this.marks.mark(space, placed));

    const progress = { mayCommit: false, isGivenUp: false };
    let verdict: Verdict<T> | null = null;
    try {
      if (await this.outbox.flush(mark.position)) {
        verdict = await this.database.transaction(async (sql) => {
          const decided = await this.decide(sql, act, mark, decide);
          // A transaction that was given up for lost can still get here, after the mark is gone.
          if (progress.isGivenUp) throw new Unavailable('The change took too long.');
          progress.mayCommit = true;
          return decided;
        });
      }
    } catch (error) {
      progress.isGivenUp = true;
      // After a commit whose answer was lost, only MySQL knows the member. The mark stays for the next one to clear.
      if (!progress.mayCommit && mark.isRecordCurrent)
        await this.marks.unmark(mark, mark.record, new Map()).catch(ignore);
      throw error;
    }
    if (verdict === null) return null;

    const bits = dayBitsToWrite(act.program, mark.isRecordCurrent ? verdict.before : null, verdict.after);
    await this.marks.unmark(mark, verdict.record, bits).catch(ignore);
    await verdict.announcement?.committed();
    return verdict.result;
  }

  private async decide<T extends Outcome>(
    sql: Sql,
    act: Act,
    mark: BusyMark,
    decide: Decision<T>,
  ): Promise<Verdict<T> | null> {
    const { program, userId } = act;
    if (!(await this.terms.pin(sql, mark.position))) return null;
    const row = await this.members.lock(sql, program, userId);
    if (!(await this.marks.stillStands(mark))) return null;

    const { history, version } = await this.loadHistory(sql, act, row, mark);
    const before = history.member;
    const asItWas = {
      before,
      after: before,
      record: version === 0 ? Buffer.alloc(0) : toRecord(program, before, version),
    };
    let outcome: T;
    try {
      outcome = await decide(history, sql);
    } catch (error) {
      if (error instanceof Refusal || error instanceof Problem) return { ...asItWas, result: { error } };
      throw error;
    }
    if (!isWorthStoring(before, outcome)) return { ...asItWas, result: { outcome, change: null } };

    const { member: after, facts } = outcome;
    const record = toRecord(program, after, version + 1);
    const change = { program, userId, at: act.now, by: act.by, before, after, version: version + 1, record, facts };
    await this.histories.save(sql, history, change);
    const announcement = this.changes.announce([change]);
    await announcement.store(sql);
    return { before, after, record, announcement, result: { outcome, change } };
  }

  /** Rows that someone has deleted from MySQL are put back first, as far as the records know them. */
  private async loadHistory(
    sql: Sql,
    { program, userId }: Act,
    row: Stored,
    mark: BusyMark,
  ): Promise<{ history: History; version: number }> {
    const inRedis = decodeRecord(mark.record);
    const { member, version } = mark.isRecordCurrent && inRedis.version > row.version ? inRedis : row;
    if (version === 0) return { history: { member, rewards: new Map() }, version };
    if (version > row.version) {
      await sql.$executeRaw(
        this.members.saving([{ program, userId, after: member, version, record: encodeRecord(inRedis) }]),
      );
    }
    const history = await this.histories.load(sql, program, userId, member);
    if (lackingMonths(member, history.member.months).length === 0) return { history, version };
    await this.restorer.restore(sql, program, [{ userId, member, version }]);
    return { history: await this.histories.load(sql, program, userId, member), version };
  }
}
