import type { Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { bitmapOf, holds, NeedsHistory, type Month, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { decodeRecord } from '../codec/record';
import { changedMonths, HistoryRepository, isSameBitmap, type History } from '../mysql/history.repository';
import { MemberRepository, type MemberRow, type SavedMember } from '../mysql/member.repository';
import { MonthRepository, NO_MONTHS } from '../mysql/month.repository';
import type { Step, Verdict } from '../step';
import type { Held } from './member-transaction';
import { lackingMonths, MonthRestorer } from './month-restorer';

/** A member as a step gets them. Of one who is not whole, `rewards` has only the months that the step will write. */
export interface Loaded extends History {
  readonly isWhole: boolean;
}

/** Loads as little of each member's history as their step needs. */
@Injectable()
export class HistoryLoader {
  constructor(
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
    private readonly histories: HistoryRepository,
    private readonly restorer: MonthRestorer,
  ) {}

  async load(
    sql: Sql,
    program: Program,
    held: readonly Held[],
    stepOf: ReadonlyMap<UserId, Step<Verdict>>,
  ): Promise<Loaded[]> {
    const ahead: SavedMember[] = [];
    const written = new Map<MemberRow, readonly Month[]>();
    const rows = held.map(
      ({
        row: stored,
        fence: {
          member: { userId },
          record,
          isRecordCurrent,
        },
      }): MemberRow => {
        const inRedis = isRecordCurrent ? decodeRecord(record) : stored;
        if (inRedis.version > stored.version) {
          ahead.push({ program, userId, after: inRedis.member, version: inRedis.version, record });
          return { ...inRedis, userId };
        }
        const isInStep = isRecordCurrent && inRedis.version === stored.version;
        const row = { ...(isInStep ? inRedis : stored), userId };
        const months = isInStep ? monthsWrittenBy(stepOf.get(userId) as Step<Verdict>, row) : null;
        if (months === null) return { ...stored, userId };
        written.set(row, months);
        return row;
      },
    );
    if (ahead.length > 0) await sql.$executeRaw(this.members.saving(ahead));

    const short = await this.loadMonths(sql, program, written);
    const whole = await this.loadWhole(
      sql,
      program,
      rows.filter(({ userId }) => !short.has(userId)),
    );
    const byUser = new Map([
      ...short,
      ...whole.map((history) => [history.userId, { ...history, isWhole: true }] as const),
    ]);
    return rows.map(({ userId }) => byUser.get(userId) as Loaded);
  }

  /** Leaves out the members whose rows are not as their records say. */
  private async loadMonths(
    sql: Sql,
    program: Program,
    written: ReadonlyMap<MemberRow, readonly Month[]>,
  ): Promise<Map<UserId, Loaded>> {
    const userIds = [...written].flatMap(([{ userId, version }, months]) =>
      months.length > 0 && version > 0 ? userId : [],
    );
    const stored = await this.months.find(sql, program, userIds, [...new Set([...written.values()].flat())]);
    const loaded = new Map<UserId, Loaded>();
    for (const [row, months] of written) {
      const { months: rows, rewards } = stored.get(row.userId) ?? NO_MONTHS;
      const agrees = months.every((month) => isSameBitmap(bitmapOf(rows, month), bitmapOf(row.member.months, month)));
      if (agrees) loaded.set(row.userId, { ...row, rewards, isWhole: false });
    }
    return loaded;
  }

  /** Rows that someone has deleted from MySQL are put back first, as far as the records know them. */
  private async loadWhole(sql: Sql, program: Program, rows: readonly MemberRow[]): Promise<History[]> {
    const histories = await this.histories.load(sql, program, rows);
    const lacking = rows.filter(
      ({ member }, index) => lackingMonths(member, histories[index]?.member.months ?? []).length > 0,
    );
    if (lacking.length === 0) return histories;
    await this.restorer.restore(sql, program, lacking);
    return this.histories.load(sql, program, rows);
  }
}

/** Tries a step on the record alone. Null if that is not enough. */
function monthsWrittenBy({ context, needs, rule }: Step<Verdict>, row: MemberRow): Month[] | null {
  if (needs?.history !== 'if asked') return null;
  const before = { ...row.member, stockLeft: context.rules.stock };
  try {
    const state = { ...row, member: before, entries: [], isBuried: () => false, heirOf: () => undefined };
    const months = changedMonths(before, rule(state, [state]).member).map(({ month }) => month);
    return months.every((month) => holds(before, month)) ? months : null;
  } catch (error) {
    return error instanceof NeedsHistory ? null : [];
  }
}
