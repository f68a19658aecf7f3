import { Database, type Sql } from '@daymark/database';
import { positionIn, Spaces, type Space } from '@daymark/member';
import { Terms } from '@daymark/outbox';
import type { Program } from '@daymark/program';
import { Injectable } from '@nestjs/common';

/**
 * A transaction that writes to Redis before it commits. The term cannot end meanwhile, so either Redis keeps that
 * write, or whoever fills Redis in the next term sees the commit.
 */
@Injectable()
export class PinnedTransaction {
  constructor(
    private readonly database: Database,
    private readonly terms: Terms,
    private readonly spaces: Spaces,
  ) {}

  /** `work` answers null if its script found the space changed, and is then rolled back and run again. */
  run<T>(program: Program, partition: number, work: (sql: Sql, space: Space) => Promise<T | null>): Promise<T> {
    this.database.failIfAway();
    return this.spaces.within(program.key, partition, (space) =>
      this.database
        .transaction(async (sql) => {
          const result = (await this.terms.pin(sql, [positionIn(space, 0)])) ? await work(sql, space) : null;
          if (result === null) throw new SpaceChanged();
          return result;
        })
        .catch((error: unknown) => {
          if (error instanceof SpaceChanged) return null;
          throw error;
        }),
    );
  }
}

class SpaceChanged extends Error {}
