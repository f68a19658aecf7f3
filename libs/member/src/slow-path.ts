import { Problem, SharedRuns } from '@daymark/common';
import type { Sql } from '@daymark/database';
import type { Delivery } from '@daymark/outbox';
import type { Program } from '@daymark/program';
import { NEW_MEMBER, Refusal, unchanged, type Outcome, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { actOn, type Act } from './act';
import { isWorthStoring, type Change } from './change';
import { ChangeStore } from './change-store';
import { decodeRecord, NO_RECORD, type Stored } from './codec/record';
import { MemberTransaction } from './member-transaction';
import { lackingMonths, MonthRestorer } from './month-restorer';
import { HistoryRepository, type History } from './mysql/history.repository';
import { MemberRepository } from './mysql/member.repository';
import { TombstoneRepository } from './mysql/tombstone.repository';
import type { BusyMark } from './redis/busy-mark.repository';
import { toRecord } from './to-record';

/** Applies a rule to a whole history. It may use `sql`, and may run more than once. */
export type Decision<T extends Outcome> = (history: History, sql: Sql) => T | Promise<T>;

export interface Decided<T> {
  readonly outcome: T;
  /** Null if nothing was stored. */
  readonly change: Change | null;
}

type Verdict<T> = (Decided<T> & { readonly announcement?: Delivery }) | { readonly refusal: Error };

/** Changes that MySQL decides, on the member's whole history. */
@Injectable()
export class SlowPath {
  private readonly refreshes = new SharedRuns<string, unknown>();

  constructor(
    private readonly transaction: MemberTransaction,
    private readonly members: MemberRepository,
    private readonly histories: HistoryRepository,
    private readonly tombstones: TombstoneRepository,
    private readonly restorer: MonthRestorer,
    private readonly changes: ChangeStore,
  ) {}

  async run<T extends Outcome>(act: Act, decide: Decision<T>): Promise<Decided<T>> {
    const { program, userId, now: at, by } = act;
    const verdict = await this.transaction.run<Verdict<T>>(act, async (sql, row, mark) => {
      const history = await this.loadHistory(sql, act, row, mark);
      const { member: before } = history;
      const asItWas = { before, after: before, record: toRecord(program, before, history.version) };
      let outcome: T;
      try {
        outcome = await decide(history, sql);
      } catch (error) {
        // A refusal still ends with the record written back.
        if (error instanceof Refusal || error instanceof Problem) return { ...asItWas, result: { refusal: error } };
        throw error;
      }
      if (!isWorthStoring(before, outcome)) return { ...asItWas, result: { outcome, change: null } };

      const [after, version] = [outcome.member, history.version + 1];
      const record = toRecord(program, after, version);
      const change = { program, userId, at, by, before, after, version, record, facts: outcome.facts };
      await this.histories.save(sql, history, change);
      return { before, after, record, result: { outcome, change, announcement: await this.announce(sql, change) } };
    });
    if ('refusal' in verdict) throw verdict.refusal;
    await verdict.announcement?.committed();
    return verdict;
  }

  /** Makes the two stores agree about a member, and clears a mark that its owner abandoned. */
  async refresh(program: Program, userId: UserId): Promise<void> {
    await this.refreshes.run(`${program.key}:${userId}`, () =>
      this.run(actOn(program, userId), ({ member }) => unchanged(member)),
    );
  }

  async erase(act: Act): Promise<void> {
    const { program, userId, now: at, by } = act;
    const announcement = await this.transaction.run(act, async (sql, row, mark) => {
      const { member: before } = await this.loadHistory(sql, act, row, mark);
      await this.histories.remove(sql, program, userId, before);
      await this.tombstones.addErasure(sql, program, userId);
      const gone = { before, after: NEW_MEMBER, record: NO_RECORD };
      return {
        ...gone,
        result: await this.announce(sql, { program, userId, at, by, ...gone, version: 0, facts: [], isErasure: true }),
      };
    });
    await announcement.committed();
  }

  private async announce(sql: Sql, change: Change): Promise<Delivery> {
    const announcement = this.changes.announce([change]);
    await announcement.store(sql);
    return announcement;
  }

  /** Rows that someone has deleted from MySQL are put back first, as far as the records know them. */
  private async loadHistory(sql: Sql, { program, userId }: Act, row: Stored, mark: BusyMark): Promise<History> {
    const inRedis = mark.isRecordCurrent ? decodeRecord(mark.record) : row;
    const stored = inRedis.version > row.version ? inRedis : row;
    const { member, version } = stored;
    if (version === 0) return { member, version, rewards: new Map() };
    if (stored !== row)
      await sql.$executeRaw(this.members.saving([{ program, userId, after: member, version, record: mark.record }]));

    const history = await this.histories.load(sql, program, userId, stored);
    if (lackingMonths(member, history.member.months).length === 0) return history;
    await this.restorer.restore(sql, program, [{ userId, member, version }]);
    return this.histories.load(sql, program, userId, stored);
  }
}
