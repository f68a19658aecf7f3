import { groupBy } from '@daymark/common';
import { idBytes, type Sql } from '@daymark/database';
import { OnChanges, type Change, type Reaction } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { FlowSums, type Total } from './flows';
import { PointMetrics } from './point.metrics';
import { ReportRepository } from './report.repository';

interface Batch {
  readonly program: Program;
  readonly changes: readonly Change[];
  readonly totals: readonly Total[];
}

function batchOf(changes: readonly [Change, ...Change[]]): Batch {
  const { program } = changes.at(-1) ?? changes[0];
  const sums = new FlowSums(program);
  for (const change of changes) sums.addChange(change);
  return { program, changes, totals: sums.totals };
}

/** The filler will find a later member's changes in their ledger, unless that is being erased. */
function totalsWhileFilling({ program, changes }: Batch, filledThrough: UserId): Total[] {
  const sums = new FlowSums(program);
  for (const change of changes) {
    const isFilled = idBytes(change.userId).compare(idBytes(filledThrough)) <= 0;
    if (!isFilled) sums.addEntries(change.erasedEntries ?? []);
    if (isFilled || change.isErasure) sums.addChange(change);
  }
  return sums.totals;
}

/**
 * Adds every entry to the report, in the transaction that stores it. A repair's `adjustment` never comes by here:
 * it stands in for lost entries, which were counted when they were booked.
 */
@Injectable()
export class Bookkeeper {
  constructor(
    private readonly report: ReportRepository,
    private readonly metrics: PointMetrics,
  ) {}

  @OnChanges()
  react(changes: readonly Change[]): Reaction {
    const batches = [...groupBy(changes, ({ program }) => program.key).values()]
      .map(batchOf)
      .filter((batch) => batch.totals.length > 0 || batch.changes.some(({ isErasure }) => isErasure))
      .sort((a, b) => a.program.key - b.program.key);
    return {
      store: async (sql) => {
        for (const batch of batches) await this.store(sql, batch);
      },
      committed: () => {
        for (const { program, totals } of batches) this.metrics.count(program, totals);
        return Promise.resolve();
      },
    };
  }

  private async store(sql: Sql, batch: Batch): Promise<void> {
    const { key } = batch.program;
    const filledThrough = await this.report.lockFill(sql, key, 'LOCK IN SHARE MODE');
    await this.report.add(sql, key, filledThrough === null ? batch.totals : totalsWhileFilling(batch, filledThrough));
  }
}
