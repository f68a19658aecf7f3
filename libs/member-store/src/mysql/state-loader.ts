import type { Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { Injectable } from '@nestjs/common';
import { buriesIn, heirIn } from '../recovery/receipt';
import { ReceiptRepository } from '../recovery/receipt.repository';
import type { Burials, MemberState, Needs } from '../step';
import { AuthorRepository } from './author.repository';
import type { History } from './history.repository';
import { LedgerRepository } from './ledger.repository';
import type { MemberRow } from './member.repository';
import { TombstoneRepository } from './tombstone.repository';

export interface Wanted extends Needs {
  readonly row: MemberRow & Partial<Pick<History, 'rewards'>>;
}

/** Fetches what many callers need of their members, in a few queries for them all. */
@Injectable()
export class StateLoader {
  constructor(
    private readonly ledger: LedgerRepository,
    private readonly authors: AuthorRepository,
    private readonly tombstones: TombstoneRepository,
    private readonly receipts: ReceiptRepository,
  ) {}

  async load(sql: Sql, program: Program, wanted: readonly Wanted[]): Promise<MemberState[]> {
    const filters = wanted.flatMap(({ row, entries }) => (entries && row.version > 0 ? { entries, ...row } : []));
    const entriesOf = await this.ledger.matching(sql, program, filters);
    const packed = filters.flatMap(({ entries, rewards }) => (entries === 'all' ? [...(rewards?.values() ?? [])] : []));
    const asEntries = await this.authors.naming(sql, program, packed);
    const mayBeBuried = wanted.flatMap(({ row, tombstones }) => (tombstones ? row.userId : []));
    const burialsOf = await this.tombstones.find(sql, program, mayBeBuried);
    // MySQL may have lost a tombstone of which Redis knows.
    const receiptsOf = await this.receipts.find(program, mayBeBuried);
    return wanted.map(({ row: { userId, member, version, rewards = [] }, entries: filter }) => {
      const plain = filter === 'all' ? asEntries(rewards) : [];
      const entries = [...plain, ...(entriesOf.get(userId) ?? [])];
      const [stored, receipts = []] = [burialsOf(userId), receiptsOf.get(userId)];
      const burials: Burials = {
        isBuried: (acceptedAt, day) => stored.isBuried(acceptedAt, day) || buriesIn(receipts, acceptedAt, day),
        heirOf: (acceptedAt, day) =>
          stored.isBuried(acceptedAt, day) ? stored.heirOf(acceptedAt, day) : heirIn(receipts, acceptedAt),
      };
      return { userId, member, version, entries, ...burials };
    });
  }
}
