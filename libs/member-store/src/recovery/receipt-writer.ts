import type { Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { readRecord } from '../audit/snapshots';
import { entriesOf, versionOf } from '../change';
import { LedgerRepository } from '../mysql/ledger.repository';
import { TombstoneRepository } from '../mysql/tombstone.repository';
import type { Held } from '../slow/member-transaction';
import type { Decided, Verdict } from '../step';
import { receiptsOf, type Receipt } from './receipt';
import { ReceiptRepository } from './receipt.repository';

/** The receipts to write back for a member, given what was decided about them, if anything. */
type ReceiptsFor = (userId: UserId, decided: Decided<Verdict> | null, buriedAt: number) => Receipt[];

/** Makes the receipts of one transaction. */
@Injectable()
export class ReceiptWriter {
  constructor(
    private readonly ledger: LedgerRepository,
    private readonly tombstones: TombstoneRepository,
    private readonly receipts: ReceiptRepository,
  ) {}

  /** Call it before anything is stored. */
  async prepare(sql: Sql, program: Program, held: readonly Held[]): Promise<ReceiptsFor> {
    const owed = await this.owed(sql, program, held);
    return (userId, decided, at) => {
      const earlier = owed.get(userId) ?? [];
      if (!decided) return earlier;
      const { change, outcome } = decided;
      const { buries: of, heir } = outcome;
      const burial = of === undefined ? undefined : { programKey: program.key, of, at, heir };
      if (change?.isErasure) return receiptsOf(0, [], burial);
      return [...earlier, ...receiptsOf(change?.version ?? 0, change ? entriesOf(change) : [], burial)];
    };
  }

  /** Leaves a member's id in none of their guests' receipts. Call it before their tombstone is added. */
  async forget(sql: Sql, program: Program, userId: UserId): Promise<void> {
    await this.receipts.forgetHeirOf(await this.tombstones.guestsOf(sql, program, userId));
  }

  /** Of the changes that were committed under a fence and never written back. A retry acknowledges those too. */
  private async owed(sql: Sql, program: Program, held: readonly Held[]): Promise<Map<UserId, Receipt[]>> {
    const owed = new Map<UserId, Receipt[]>();
    for (const { fence, row } of held) {
      if (!fence.replacesFence || readRecord(fence.record)?.version === row.version) continue;
      const { userId } = fence.member;
      const entries = (await this.ledger.all(sql, program, userId)).filter((entry) => versionOf(entry) === row.version);
      const buried = row.version === 0 ? 'member' : entries.find(({ kind }) => kind === 'undo')?.day;
      const burial = buried === undefined ? undefined : await this.tombstones.burialOf(sql, program, userId, buried);
      owed.set(userId, receiptsOf(row.version, entries, burial));
    }
    return owed;
  }
}
