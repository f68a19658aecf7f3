import type { Sql } from '@daymark/database';
import { MemberStore, OnChanges, type Change, type Reaction } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { monthOf } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { CountRepository } from './count.repository';
import { Tally } from './tally';
import { TopLists } from './top-lists';

/** Keeps the counts and the top lists in step with the members. */
@Injectable()
export class BoardKeeper {
  constructor(
    private readonly members: MemberStore,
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
      if (!tally) tallies.set(program.key, (tally = this.open(program)));
      tally.add(change);
    }
    return [...tallies.values()];
  }

  private deliver(sure: readonly Tally[]): Reaction {
    const unsure = sure.filter(({ unsureWeeks }) => unsureWeeks.length > 0);
    let [tallies, statements] = [sure, this.counts.adding(sure)];
    return {
      store: async (sql) => {
        if (unsure.length > 0) {
          tallies = [...sure, ...(await Promise.all(unsure.map((tally) => this.tallyUnsure(sql, tally))))];
          statements = this.counts.adding(tallies);
        }
        for (const statement of statements) await sql.$executeRaw(statement);
      },
      committed: async () => {
        await Promise.all(tallies.map(({ program, scopes }) => this.lists.update(program, scopes)));
        await Promise.all(tallies.map(({ program, erased }) => this.lists.forget(program, erased)));
      },
    };
  }

  /**
   * A record of format 1 lost its month without keeping a tail. The month's row is as it was at the change, since
   * whatever alters an archived month first waits for the outbox.
   */
  private async tallyUnsure(sql: Sql, { program, unsureWeeks }: Tally): Promise<Tally> {
    const userIds = [...new Set(unsureWeeks.map(({ userId }) => userId))];
    const months = [...new Set(unsureWeeks.map(({ week }) => monthOf(week.from)))];
    const archived = await this.members.readMonths(program, userIds, months, sql);
    const tally = this.open(program);
    for (const unsure of unsureWeeks) tally.addUnsure(unsure, archived.get(unsure.userId));
    return tally;
  }

  private open(program: Program): Tally {
    return new Tally(program, (scope) => this.lists.barOf(program, scope));
  }
}
