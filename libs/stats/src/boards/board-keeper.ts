import { OnChanges, type Change, type Reaction } from '@daymark/member-store';
import { Injectable } from '@nestjs/common';
import { CountRepository } from './count.repository';
import { Tally } from './tally';
import { TopLists } from './top-lists';

/** Keeps the counts and the top lists in step with the members. */
@Injectable()
export class BoardKeeper {
  constructor(
    private readonly counts: CountRepository,
    private readonly lists: TopLists,
  ) {}

  @OnChanges()
  react(changes: readonly Change[]): Reaction {
    return this.deliver(this.tally(changes));
  }

  private tally(changes: readonly Change[]): Tally[] {
    const tallies = new Map<number, Tally>();
    for (const change of changes) {
      const { program } = change;
      let tally = tallies.get(program.key);
      if (!tally) tallies.set(program.key, (tally = new Tally(program, (scope) => this.lists.barOf(program, scope))));
      tally.add(change);
    }
    return [...tallies.values()];
  }

  private deliver(tallies: readonly Tally[]): Reaction {
    const statements = this.counts.adding(tallies);
    return {
      store: async (sql) => {
        for (const statement of statements) await sql.$executeRaw(statement);
      },
      committed: async () => {
        await Promise.all(tallies.map(({ program, scopes }) => this.lists.update(program, scopes)));
        await Promise.all(tallies.map(({ program, erased }) => this.lists.forget(program, erased)));
      },
    };
  }
}
