import { setImmediate as yieldToRequests } from 'node:timers/promises';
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
import { Outbox, type Delivery } from '../outbox/outbox';
import { Subscribers } from '../subscribers';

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
  ) {
    outbox.handleWith(async (packed) => this.deliver(await this.unpack(packed)));
  }

  private async unpack(partitions: readonly Buffer[]): Promise<Change[]> {
    const changes: Change[] = [];
    for (const bytes of partitions) {
      if (bytes.length === 0) continue;
      const packed = readChanges(bytes);
      let programs = await this.programs.asOf(packed);
      for (const { programKey, userId, at, by, before, after: record, facts } of packed) {
        const { member: after, version } = decodeRecord(record);
        if (after.edition > (programs.get(programKey)?.rules.edition ?? Infinity))
          programs = await this.programs.fresh();
        const program = programs.get(programKey);
        if (!program) continue;
        changes.push({ program, userId, at, by, before: decodeRecord(before).member, after, version, record, facts });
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
        entries.push(...entriesOf(change).map((entry) => ({ ...change, entry })));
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
