import { ignore } from '@daymark/common';
import type { Sql } from '@daymark/database';
import type { MemberContext, Program } from '@daymark/program';
import type { Day, Member, Month, MonthBitmap, Outcome, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { BulkUpdater, type BulkRule } from './bulk-updater';
import { Warmer } from './cache/warmer';
import type { LedgerEntry } from './change';
import type { Applied } from './fast/fast-job';
import { FastPath } from './fast/fast-path';
import type { LedgerPageQuery } from './ledger-query';
import { LedgerReader, type LedgerPage } from './ledger-reader';
import { MemberReader, type Reading, type ReadOptions, type UsersReading } from './member-reader';
import { MemberScanner, type LookUpNeeds, type ScanOptions } from './member-scanner';
import type { MemberFilter, Versioned } from './mysql/member.repository';
import { ShardRemover } from './redis/shard-remover';
import { SlowPath } from './slow/slow-path';
import { ERASURE, type Alongside, type Decided, type MemberState, type Step, type Verdict } from './step';

/**
 * The one door to members. Behind it, Redis decides what needs only a member's record, and MySQL decides the rest.
 * To hear of every change, use `@OnChanges`.
 */
@Injectable()
export class MemberStore {
  constructor(
    private readonly fastPath: FastPath,
    private readonly slowPath: SlowPath,
    private readonly bulk: BulkUpdater,
    private readonly reader: MemberReader,
    private readonly ledgers: LedgerReader,
    private readonly scanner: MemberScanner,
    private readonly warmer: Warmer,
    private readonly remover: ShardRemover,
  ) {}

  /** The member as of now, settled. While Redis is away, the reading is MySQL's and says so. */
  read(program: Program, userId: UserId, options?: ReadOptions): Promise<Reading> {
    return this.reader.read(program, userId, options);
  }

  /** The same for a few hundred users, in the order asked and in a few round trips for them all. */
  readMany(program: Program, userIds: readonly UserId[]): Promise<UsersReading[]> {
    return this.reader.readMany(program, userIds);
  }

  /** The users' days in some months, in one query. For months that their records no longer hold. */
  readMonths(
    program: Program,
    userIds: readonly UserId[],
    months: readonly Month[],
    within?: Sql,
  ): Promise<Map<UserId, readonly MonthBitmap[]>> {
    return this.reader.readMonths(program, userIds, months, within);
  }

  readLedger(program: Program, userId: UserId, query: LedgerPageQuery): Promise<LedgerPage> {
    return this.ledgers.page(program, userId, query);
  }

  readEntriesOn(program: Program, userId: UserId, day: Day): Promise<LedgerEntry[]> {
    return this.ledgers.onDay(program, userId, day);
  }

  /**
   * Applies a rule to the member's record, in two batched Redis round trips. The rule may count one day, after the
   * member's latest, and may run more than once. Anything else fails with `NeedsHistory`, and is for `transact`.
   */
  update<T extends Outcome>(context: MemberContext, rule: (member: Member, version: number) => T): Promise<Applied<T>> {
    return this.fastPath.run(context, rule);
  }

  /** Applies any rule to a few thousand members. Returns those to try again: the others' changes are in MySQL. */
  updateMany(program: Program, userIds: readonly UserId[], rule: BulkRule): Promise<Set<UserId>> {
    return this.bulk.update(program, userIds, rule);
  }

  /** Applies a rule to the member's whole history, in a MySQL transaction that other steps may share. */
  transact<T extends Verdict>(step: Step<T>): Promise<Decided<T>> {
    return this.slowPath.run(step);
  }

  /** The same for a few hundred members of one program. `alongside` stores something of the caller's with them. */
  transactMany<T extends Verdict>(steps: readonly Step<T>[], alongside?: Alongside<T>): Promise<Decided<T>[]> {
    return this.slowPath.runMany(steps, alongside);
  }

  /** The same for a few members who change all or none. Each rule is also given all their states. */
  transactTogether<T extends Verdict>(steps: readonly [Step<T>, ...Step<T>[]]): Promise<Decided<T>[]> {
    return this.slowPath.runTogether(steps);
  }

  async erase(context: MemberContext): Promise<void> {
    await this.slowPath.run({ context, rule: () => ERASURE });
  }

  /** What MySQL holds of some users, which trails Redis by a moment. `within` is a snapshot to read in. */
  lookUp(program: Program, userIds: readonly UserId[], needs: LookUpNeeds, within?: Sql): Promise<MemberState[]> {
    return this.scanner.lookUp(program, userIds, needs, within);
  }

  /** Goes through a program's members in MySQL, a page at a time. */
  scan(program: Program, options: ScanOptions): AsyncGenerator<MemberState[]> {
    return this.scanner.scan(program, options);
  }

  /** The members of one stretch who pass a filter, without their records. */
  list(program: Program, filter: MemberFilter, after?: UserId, through?: UserId): Promise<Versioned[]> {
    return this.scanner.list(program, filter, after, through);
  }

  /** The ids at which stretches of so many members end, for a scan that several share. The last stretch has no end. */
  cut(program: Program, size: number): Promise<UserId[]> {
    return this.scanner.cut(program, size);
  }

  hasMembers(program: Program): Promise<boolean> {
    return this.scanner.hasMembers(program);
  }

  /** Spares a new program's first check-ins a look into MySQL. */
  async prepare(program: Program, signal: AbortSignal): Promise<void> {
    await this.warmer.warm(program, { signal, report: ignore });
  }

  /** Takes removed programs out of Redis. */
  forget(programKeys: readonly number[], signal: AbortSignal): Promise<void> {
    return this.remover.remove(programKeys, signal);
  }
}
