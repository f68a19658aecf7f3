import { setImmediate as yieldToRequests } from 'node:timers/promises';
import { groupBy } from '@daymark/common';
import { Database } from '@daymark/database';
import { Programs } from '@daymark/program';
import { Injectable } from '@nestjs/common';
import { entriesOf, type Change } from '../change';
import { readChanges } from '../codec/packed-change';
import { decodeRecord } from '../codec/record';
import { AuthorRepository } from '../mysql/author.repository';
import { LedgerRepository, type MembersEntry } from '../mysql/ledger.repository';
import { MemberRepository } from '../mysql/member.repository';
import { MonthRepository } from '../mysql/month.repository';
import { Outbox, type Delivery, type OutboxHandler } from '../outbox/outbox';
import type { Taken } from '../outbox/outbox.repository';
import { CatchUp } from '../recovery/catch-up';
import { Subscribers } from '../subscribers';

interface Unpacked extends Change {
  /** `before` as it was stored. */
  readonly was: Buffer;
}

/** Every member's first change, then their second, and so on. MySQL may have lost one of its own between any two. */
function roundsOf(changes: readonly Unpacked[]): Unpacked[][] {
  const rounds: Unpacked[][] = [];
  for (const own of groupBy(changes, ({ program, userId }) => `${program.key} ${userId}`).values()) {
    for (const [index, change] of own.entries()) (rounds[index] ??= []).push(change);
  }
  return rounds;
}

/** Writes what Redis decided into MySQL. */
@Injectable()
export class ChangeWriter {
  constructor(
    outbox: Outbox,
    private readonly database: Database,
    private readonly authors: AuthorRepository,
    private readonly programs: Programs,
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
    private readonly ledger: LedgerRepository,
    private readonly subscribers: Subscribers,
    private readonly catchUp: CatchUp,
  ) {
    outbox.handleWith((taken) => this.prepare(taken));
  }

  private async prepare(taken: readonly Taken[]): ReturnType<OutboxHandler> {
    const unpack = (isRecovering: boolean): Promise<Unpacked[]> =>
      this.unpack(taken.flatMap(({ from, changes }) => (from.isRecovering === isRecovering ? [changes] : [])));
    const changes = await unpack(false);
    const deliveries = [await this.deliver(changes)];
    for (const round of roundsOf(await unpack(true)))
      deliveries.push(...this.catchingUp(round), await this.deliver(round));
    return {
      programs: new Set(changes.map(({ program }) => program.key)).size,
      store: async (sql) => {
        for (const { store } of deliveries) await store(sql);
      },
      committed: async () => {
        for (const { committed } of deliveries) await committed();
      },
    };
  }

  /** Brings members to where their changes begin. */
  private catchingUp(round: readonly Unpacked[]): Delivery[] {
    return [...groupBy(round, ({ program }) => program.key).values()].map((changes) => {
      const expected = changes.map(({ userId, was }) => ({ userId, record: was, isRecordCurrent: true }));
      let committed: Delivery['committed'] | undefined;
      return {
        store: async (sql) => {
          committed = await this.catchUp.apply(sql, changes[0].program, expected);
        },
        committed: async () => committed?.(),
      };
    });
  }

  private async unpack(partitions: readonly Buffer[]): Promise<Unpacked[]> {
    const changes: Unpacked[] = [];
    for (const bytes of partitions) {
      if (bytes.length === 0) continue;
      const packed = readChanges(bytes);
      let programs = await this.programs.asOf(packed);
      for (const { programKey, userId, at, by, before: was, after: record, facts } of packed) {
        const { member: after, version } = decodeRecord(record);
        if (after.edition > (programs.get(programKey)?.rules.edition ?? Infinity))
          programs = await this.programs.reachEdition(programKey, after.edition);
        const program = programs.get(programKey);
        if (!program) continue;
        changes.push({ program, userId, at, by, was, before: decodeRecord(was).member, after, version, record, facts });
      }
      await yieldToRequests();
    }
    return changes;
  }

  /** Each step takes a few milliseconds under load, so requests get their turn in between. */
  private async deliver(changes: readonly Change[]): Promise<Delivery> {
    const statements = [changes.length > 0 ? this.members.saving(changes) : null];
    await yieldToRequests();
    const entries: MembersEntry[] = [];
    for (const change of changes) {
      if (change.facts.some(({ type }) => type === 'entry'))
        entries.push(...entriesOf(change).map((entry) => ({ program: change.program, userId: change.userId, entry })));
    }
    const authorOf = await this.database.use((sql) => this.authors.numbering(sql, changes));
    statements.push(this.months.adding(changes, authorOf), this.ledger.adding(entries));
    await yieldToRequests();
    const announcement = this.subscribers.announce(changes);
    return {
      store: async (sql) => {
        for (const statement of statements) if (statement) await sql.$executeRaw(statement);
        await announcement.store(sql);
      },
      committed: announcement.committed,
    };
  }
}
