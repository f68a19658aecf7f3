import type { Sql } from '@daymark/database';
import type { Delivery } from '@daymark/outbox';
import type { Program } from '@daymark/program';
import type { Outcome, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Change } from './change';
import { ChangeStore } from './change-store';
import { decodeRecord, encodeRecord, type Stored } from './codec/record';
import { MemberTransaction, type Conclusion, type Held } from './member-transaction';
import { lackingMonths } from './month-restorer';
import { HistoryRepository, type History } from './mysql/history.repository';
import { SlowPath } from './slow-path';
import { toRecord } from './to-record';

export type BulkOutcome = Outcome & Pick<Change, 'at' | 'by'>;

/** Returns the outcomes of the members who change. It may use `sql`, and may run more than once. */
export type BulkDecision = (
  members: ReadonlyMap<UserId, Stored>,
  sql: Sql,
) => Promise<ReadonlyMap<UserId, BulkOutcome>>;

interface Done {
  /** Set if MySQL has lost rows of the member, which the slow path must put back first. */
  readonly damaged?: UserId;
  readonly announcement?: Delivery;
}

/** The slow path for a few hundred members in one transaction. */
@Injectable()
export class BulkPath {
  constructor(
    private readonly transaction: MemberTransaction,
    private readonly histories: HistoryRepository,
    private readonly changes: ChangeStore,
    private readonly slowPath: SlowPath,
  ) {}

  async run(program: Program, userIds: readonly UserId[], decide: BulkDecision): Promise<void> {
    const results = await this.transaction.runMany(program, userIds, (sql, held) =>
      this.conclude(sql, program, held, decide),
    );
    for (const announcement of new Set(results.map((done) => done.announcement))) await announcement?.committed();
    for (const userId of results.flatMap(({ damaged }) => damaged ?? [])) {
      await this.slowPath.refresh(program, userId);
      await this.run(program, [userId], decide);
    }
  }

  private async conclude(
    sql: Sql,
    program: Program,
    held: readonly Held[],
    decide: BulkDecision,
  ): Promise<Conclusion<Done>[]> {
    const rows = held.map(({ mark, row }) => ({
      userId: mark.member.userId,
      member: row.member,
      version: row.version,
    }));
    const histories = await this.histories.loadMany(sql, program, rows);
    const whole = new Map<UserId, History>();
    for (const { mark, row } of held) {
      const history = histories.get(mark.member.userId);
      const isBehind = mark.isRecordCurrent && decodeRecord(mark.record).version > row.version;
      if (history && !isBehind && lackingMonths(row.member, history.member.months).length === 0)
        whole.set(mark.member.userId, history);
    }

    const outcomes = await decide(whole, sql);
    const changes = new Map<UserId, { history: History; change: Change }>();
    for (const [userId, history] of whole) {
      const outcome = outcomes.get(userId);
      if (!outcome) continue;
      const { member: after, at, by } = outcome;
      const version = history.version + 1;
      const record = toRecord(program, after, version);
      changes.set(userId, {
        history,
        change: { program, userId, at, by, before: history.member, after, version, record, facts: outcome.facts },
      });
    }
    await this.histories.saveMany(sql, program, [...changes.values()]);
    const announcement = this.changes.announce([...changes.values()].map(({ change }) => change));
    await announcement.store(sql);

    return held.map(
      ({
        mark: {
          member: { userId },
          record,
          isRecordCurrent,
        },
        row,
      }) => {
        const [history, change] = [whole.get(userId), changes.get(userId)?.change];
        if (change)
          return { before: change.before, after: change.after, record: change.record, result: { announcement } };
        const { member } = history ?? row;
        if (history)
          return { before: member, after: member, record: toRecord(program, member, history.version), result: {} };
        return {
          before: member,
          after: member,
          record: isRecordCurrent ? record : encodeRecord(row),
          result: { damaged: userId },
        };
      },
    );
  }
}
