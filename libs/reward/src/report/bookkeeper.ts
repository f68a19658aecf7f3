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
      .filter((batch) => batch.totals.length > 0 || batch.changes.some(({ isErasure }) => isErasure));
    return {
      store: (sql) => this.store(sql, batches),
      committed: () => {
        for (const { program, totals } of batches) this.metrics.count(program, totals);
        return Promise.resolve();
      },
    };
  }

  private async store(sql: Sql, batches: readonly Batch[]): Promise<void> {
    if (batches.length === 0) return;
    const fills = await this.report.lockFills(
      sql,
      batches.map(({ program }) => program.key),
      'LOCK IN SHARE MODE',
    );
    const additions = batches.map((batch) => {
      const filledThrough = fills.get(batch.program.key);
      return [
        batch.program.key,
        filledThrough === undefined ? batch.totals : totalsWhileFilling(batch, filledThrough),
      ] as const;
    });
    await this.report.add(sql, additions);
  }
}
