import { Unavailable } from '@daymark/common';
import { Database } from '@daymark/database';
import type { Program } from '@daymark/program';
import { addMonths, forgetBefore, type Month } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { decodeRecord, encodeRecord } from '../codec/record';
import { MemberRepository, type MemberRow } from '../mysql/member.repository';
import { MonthRepository } from '../mysql/month.repository';
import { Outbox } from '../outbox/outbox';
import { BulkRecordRepository, type BucketRange, type Scanned } from '../redis/bulk-record.repository';
import { Shards } from '../redis/shards';
import { MonthRestorer } from '../slow/month-restorer';
import { SlowPath } from '../slow/slow-path';

/** Each pass leaves only the members who changed during it. */
const MAX_PASSES = 20;

export interface Drained {
  /** Members whose records were shortened. */
  members: number;
  /** Members of whom MySQL lacked days. */
  restored: number;
}

interface Candidate extends MemberRow {
  readonly record: Buffer;
  readonly shorter: Buffer;
}

/** Drops closed months from records, but only what it has seen in `user_sign`. */
@Injectable()
export class MonthDrainer {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly shards: Shards,
    private readonly records: BulkRecordRepository,
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
    private readonly restorer: MonthRestorer,
    private readonly slowPath: SlowPath,
  ) {}

  async drain(program: Program, partition: number, range: BucketRange, through: Month, tally: Drained): Promise<void> {
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const scanned = await this.shards.within(program.key, partition, (shard) => this.records.scan(shard, range));
      if (await this.drainOnce(program, scanned, through, tally)) return;
    }
    throw new Unavailable('Members keep changing while their months are archived.');
  }

  /** False if a member changed meanwhile. */
  private async drainOnce(program: Program, scanned: Scanned, through: Month, tally: Drained): Promise<boolean> {
    const candidates: Candidate[] = [];
    for (const { userId, record, fenceToken } of scanned.members) {
      const { member, version } = decodeRecord(record);
      const shortened = forgetBefore(member, addMonths(through, 1), program.rules);
      if (shortened === member) continue;
      // The slow path leaves a record short by itself.
      if (fenceToken !== null) await this.slowPath.refresh(program, userId);
      else candidates.push({ userId, member, version, record, shorter: encodeRecord({ member: shortened, version }) });
    }
    if (candidates.length === 0) return true;

    let lacking = await this.findLacking(program, candidates);
    if (lacking.length > 0) {
      // Their latest days may still be in the outbox.
      if (!(await this.outbox.flush(scanned.position))) return false;
      lacking = await this.findLacking(program, lacking);
    }
    if (lacking.length > 0) {
      tally.restored += await this.restore(program, lacking);
      return false;
    }
    // A record that is still byte for byte what was checked cannot have gained a late check-in.
    const changed = await this.records.shorten(scanned.shard, candidates);
    tally.members += candidates.length - changed;
    return changed === 0;
  }

  private async findLacking(program: Program, candidates: readonly Candidate[]): Promise<Candidate[]> {
    const lacking = await this.database.use((sql) => this.months.findLacking(sql, program, candidates));
    return candidates.filter(({ userId }) => lacking.has(userId));
  }

  /** Restores in bulk the members whose row is at the record's version. The others take the slow path. */
  private async restore(program: Program, lacking: readonly Candidate[]): Promise<number> {
    const restored = await this.database.transaction(async (sql) => {
      const rows = await this.members.lock(
        sql,
        program,
        lacking.map(({ userId }) => userId),
      );
      const current = lacking.filter(({ userId, version }) => rows.get(userId)?.version === version);
      await this.restorer.restore(sql, program, current);
      return new Set(current);
    });
    for (const candidate of lacking)
      if (!restored.has(candidate)) await this.slowPath.refresh(program, candidate.userId);
    return restored.size;
  }
}
