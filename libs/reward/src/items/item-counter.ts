import { OnChanges, type Change, type Reaction } from '@daymark/member-store';
import { ItemCountRepository, ProgramRepository, Programs, type ItemCount } from '@daymark/program';
import { isSoldOut } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

/** Counts the items that are given, in the transaction that stores them. */
@Injectable()
export class ItemCounter {
  constructor(
    private readonly counts: ItemCountRepository,
    private readonly programs: Programs,
    private readonly repository: ProgramRepository,
  ) {}

  @OnChanges()
  react(changes: readonly Change[]): Reaction {
    const given: ItemCount[] = [];
    for (const { program, facts } of changes) {
      for (const fact of facts) {
        if (fact.type === 'entry' && fact.entry.item !== undefined)
          given.push({ programKey: program.key, code: fact.entry.item, given: 1 });
      }
    }
    const soldOut = new Set(changes.filter(findsSoldOut).map(({ program }) => program.key));
    return {
      store: (sql) => this.counts.add(sql, given),
      // Once the replicas know, a check-in that would have won the item needs no MySQL any more.
      committed: async () => {
        for (const key of soldOut) await this.repository.touch(key);
        if (soldOut.size > 0) await this.programs.refresh();
      },
    };
  }
}

function findsSoldOut({ after: { stockLeft }, program: { rules } }: Change): boolean {
  return (
    stockLeft !== null &&
    [...stockLeft.keys()].some((code) => isSoldOut(code, stockLeft) && !isSoldOut(code, rules.stock))
  );
}
