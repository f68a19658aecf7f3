import type { Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { amend, bitmapOf, holds, NeedsHistory, type Month, type UserId } from '@daymark/rules';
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
  /** What the step makes of them if it is given nothing but their record. */
  readonly trial?: Verdict;
}

interface Trial {
  /** Those that the step writes. */
  readonly months: readonly Month[];
  readonly outcome?: Verdict;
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
    const trials = new Map<MemberRow, Trial>();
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
          return { userId, ...inRedis };
        }
        const isInStep = isRecordCurrent && inRedis.version === stored.version;
        const row = { userId, ...(isInStep ? inRedis : stored) };
        const trial = isInStep ? tryOnRecord(stepOf.get(userId) as Step<Verdict>, row) : null;
        if (trial === null) return { userId, ...stored };
        trials.set(row, trial);
        return row;
      },
    );
    if (ahead.length > 0) await sql.$executeRaw(this.members.saving(ahead));

    const short = await this.loadMonths(sql, program, trials);
    const whole = await this.loadWhole(
      sql,
      program,
      rows.filter(({ userId }) => !short.has(userId)),
    );
    const byUser = new Map<UserId, Loaded>([
      ...short,
      ...whole.map((history) => [history.userId, { isWhole: true, ...history }] as const),
    ]);
    return rows.map(({ userId }) => byUser.get(userId) as Loaded);
  }

  /** Leaves out the members whose rows are not as their records say. */
  private async loadMonths(
    sql: Sql,
    program: Program,
    trials: ReadonlyMap<MemberRow, Trial>,
  ): Promise<Map<UserId, Loaded>> {
    const userIds = [...trials].flatMap(([{ userId, version }, { months }]) =>
      months.length > 0 && version > 0 ? userId : [],
    );
    const written = new Set([...trials.values()].flatMap(({ months }) => months));
    const stored = await this.months.find(sql, program, userIds, [...written]);
    const loaded = new Map<UserId, Loaded>();
    for (const [row, { months, outcome }] of trials) {
      const { months: rows, rewards } = stored.get(row.userId) ?? NO_MONTHS;
      const agrees = months.every((month) => isSameBitmap(bitmapOf(rows, month), bitmapOf(row.member.months, month)));
      if (agrees) loaded.set(row.userId, { rewards, isWhole: false, trial: outcome, ...row });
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

/** Null if the record is not enough. */
function tryOnRecord(
  { context: { rules }, needs, rule }: Step<Verdict>,
  { userId, version, member }: MemberRow,
): Trial | null {
  if (needs?.history !== 'if asked') return null;
  const hasStock = rules.stock.size > 0;
  const before = hasStock ? amend(member, { stockLeft: rules.stock }) : member;
  try {
    const state = { userId, version, member: before, entries: [], isBuried: () => false, heirOf: () => undefined };
    const outcome = rule(state, [state]);
    const months = changedMonths(member, outcome.member).map(({ month }) => month);
    // What is left of a stock is not known yet.
    return months.every((month) => holds(member, month)) ? { months, outcome: hasStock ? undefined : outcome } : null;
  } catch (error) {
    return error instanceof NeedsHistory ? null : { months: [] };
  }
}
