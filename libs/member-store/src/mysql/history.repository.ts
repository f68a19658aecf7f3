import type { Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import {
  amend,
  bitmapOf,
  monthOf,
  span,
  type Day,
  type DayRange,
  type Member,
  type Month,
  type MonthBitmap,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { entriesOf, withdrawalKey, type Change, type LedgerEntry } from '../change';
import { bookingOf, type PlainReward } from '../codec/month-rewards';
import { AuthorRepository } from './author.repository';
import { LedgerRepository } from './ledger.repository';
import { MemberRepository, type MemberRow } from './member.repository';
import { MonthRepository, NO_MONTHS, type Months } from './month.repository';

/** A member with every month, excuse and undo. */
export interface History extends MemberRow {
  /** The plain daily rewards. */
  readonly rewards: ReadonlyMap<Day, PlainReward>;
}

const EXCUSING_KINDS = ['excuse', 'excuse_withdrawn', 'zone_move'] as const;

/** Every month in which a member can have a row. */
export function monthsOf({ firstDay, lastDay, settledThrough, undone, months }: Member): Month[] {
  const days = [...(firstDay === null || lastDay === null ? [] : [firstDay, lastDay, settledThrough]), ...undone];
  const known = [...new Set(days.map(monthOf)), ...months.map(({ month }) => month)];
  return known.length === 0 ? [] : span(Math.min(...known) as Month, Math.max(...known) as Month);
}

/** Puts a member's whole history together from the three tables, and takes it apart again. */
@Injectable()
export class HistoryRepository {
  constructor(
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
    private readonly ledger: LedgerRepository,
    private readonly authors: AuthorRepository,
  ) {}

  async load(sql: Sql, program: Program, rows: readonly MemberRow[]): Promise<History[]> {
    const userIds = rows.filter(({ version }) => version > 0).map(({ userId }) => userId);
    const entries = await this.ledger.ofKinds(sql, program, userIds, [...EXCUSING_KINDS, 'undo']);
    const completed = rows.map(({ userId, member, version }) => {
      const own = entries.get(userId) ?? [];
      const undone = own.filter(({ kind }) => kind === 'undo').map(({ day }) => day);
      return {
        userId,
        version,
        member: amend(member, { heldFrom: null, tail: null, excuses: excusesIn(own), undone }),
      };
    });
    const stored = await this.months.find(sql, program, userIds, [
      ...new Set(completed.flatMap(({ member }) => monthsOf(member))),
    ]);
    return completed.map(({ userId, member, version }) => {
      const { months, rewards } = stored.get(userId) ?? NO_MONTHS;
      return { userId, member: amend(member, { months }), version, rewards };
    });
  }

  async excuses(sql: Sql, program: Program, userId: UserId): Promise<DayRange[]> {
    return excusesIn((await this.ledger.ofKinds(sql, program, [userId], EXCUSING_KINDS)).get(userId) ?? []);
  }

  async remove(sql: Sql, program: Program, userId: UserId, member: Member): Promise<void> {
    await this.members.remove(sql, program, userId);
    await this.months.remove(sql, program, userId, monthsOf(member));
    await this.ledger.remove(sql, program, userId);
  }

  /** Each `change.before` is its `history.member`. */
  async save(sql: Sql, program: Program, all: readonly { history: History; change: Change }[]): Promise<void> {
    for (const { change } of all) if (change.isErasure) await this.remove(sql, program, change.userId, change.before);
    const steps = all.filter(({ change }) => !change.isErasure);
    if (steps.length === 0) return;
    const authorOf = await this.authors.numbering(
      sql,
      steps.map(({ change }) => change),
    );
    const writes = steps.map(({ history, change }) => ({
      userId: change.userId,
      ...writesFor(history, change, authorOf(change)),
    }));
    const asEntries = await this.authors.naming(
      sql,
      program,
      writes.flatMap(({ undone }) => [...undone.values()]),
    );
    await sql.$executeRaw(this.members.saving(steps.map(({ change }) => change)));
    await this.months.replace(sql, program, new Map(writes.map((write) => [write.userId, write])));
    await this.ledger.add(
      sql,
      writes.flatMap(({ userId, entries, undone }) =>
        [...entries, ...asEntries(undone)].map((entry) => ({ program, userId, entry })),
      ),
    );
  }
}

/** The months that a change alters, and its ledger rows. */
interface Writes extends Months {
  readonly entries: readonly LedgerEntry[];
  /** Their days are no longer there to carry these, which stay in the ledger beside the undo. */
  readonly undone: ReadonlyMap<Day, PlainReward>;
}

function writesFor(history: History, change: Change, author: number): Writes {
  const rewards = new Map(history.rewards);
  const entries = entriesOf(change);
  const undone = new Map<Day, PlainReward>();
  for (const { kind, day } of entries) {
    const reward = rewards.get(day);
    if (kind !== 'undo' || reward === undefined) continue;
    undone.set(day, reward);
    rewards.delete(day);
  }
  for (const fact of change.facts) {
    if (fact.type !== 'counted' || fact.daily === null) continue;
    rewards.set(fact.day, { points: fact.daily, booking: bookingOf(change, fact.day, author, fact.multiplier) });
  }
  const months = changedMonths(change.before, change.after);
  return { months, rewards, entries, undone };
}

function excusesIn(entries: readonly LedgerEntry[]): DayRange[] {
  const keys = new Set(entries.map(({ key }) => key));
  return entries.flatMap(({ kind, key, from, to }) => {
    const stands = kind === 'zone_move' || (kind === 'excuse' && !keys.has(withdrawalKey(key)));
    return stands && from !== undefined && to !== undefined ? { from, to } : [];
  });
}

export function changedMonths(before: Member, after: Member): MonthBitmap[] {
  return after.months.filter((bitmap) => !isSameBitmap(bitmap, bitmapOf(before.months, bitmap.month)));
}

export function isSameBitmap(a: MonthBitmap, b: MonthBitmap): boolean {
  return a.counted === b.counted && a.madeUp === b.madeUp && a.frozen === b.frozen && a.paidDays === b.paidDays;
}
