import { groupBy } from '@daymark/common';
import { OnChanges, type Change, type Reaction } from '@daymark/member-store';
import { briefly, ItemCountRepository, ProgramRepository, Programs, type ItemCount } from '@daymark/program';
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
    const fromStock: ItemCount[] = [];
    for (const { program, facts } of changes) {
      for (const fact of facts) {
        if (fact.type !== 'entry' || fact.entry.item === undefined) continue;
        const count = { programKey: program.key, code: fact.entry.item, given: 1 };
        given.push(count);
        if (program.rules.stock.has(count.code)) fromStock.push(count);
      }
    }
    const soldOut = new Set(changes.filter(findsSoldOut).map(({ program }) => program.key));
    let totals = new Map<number, Map<string, number>>();
    return {
      store: async (sql) => {
        await this.counts.add(sql, given);
        // Read now, since MySQL may be gone right after the commit.
        if (fromStock.length > 0)
          totals = await this.counts.find(sql, [...new Set(fromStock.map(({ programKey }) => programKey))]);
      },
      committed: async () => {
        for (const [{ programKey, code }] of groupBy(
          fromStock,
          (count) => `${count.programKey} ${count.code}`,
        ).values()) {
          await briefly(this.counts.copy({ programKey, code, given: totals.get(programKey)?.get(code) ?? 0 }));
        }
        // Once the replicas know, a check-in that would have won the item needs no MySQL any more.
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
