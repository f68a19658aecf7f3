import type { JobRun } from '@daymark/common';
import type { Program } from '@daymark/program';
import { addMonths, span, type Month } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { Outbox } from '../outbox/outbox';
import { bucketRanges, BulkRecordRepository } from '../redis/bulk-record.repository';
import { DAY_BITMAP_MONTHS } from '../redis/shard';
import { Shards } from '../redis/shards';
import { MonthDrainer, type Drained } from './month-drainer';
import { OldMonthRepository } from './old-month.repository';

const MONTHS_IN_USER_SIGN = 12;

/** The port for the month end: what closing a month does to each store. Every step can be repeated. */
@Injectable()
export class MonthEnd {
  constructor(
    private readonly outbox: Outbox,
    private readonly shards: Shards,
    private readonly records: BulkRecordRepository,
    private readonly drainer: MonthDrainer,
    private readonly oldMonths: OldMonthRepository,
  ) {}

  /** Drops the closed months from the members' records, once MySQL is seen to have them. */
  async shortenRecords(program: Program, through: Month, { signal, report }: JobRun): Promise<Drained> {
    const drained = { members: 0, restored: 0 };
    await this.outbox.flushAll();
    const shards = await this.shards.openAll(program.key);
    const pieces = shards.flatMap((shard) => bucketRanges(shard).map((range) => ({ shard, range })));
    for (const [index, { shard, range }] of pieces.entries()) {
      signal.throwIfAborted();
      await this.drainer.drain(program, shard.partition, range, through, drained);
      report((index + 1) / pieces.length);
    }
    return drained;
  }

  async dropOldDayBitmaps(program: Program, through: Month): Promise<void> {
    // Day bitmaps are written up to 12 months back, so none is older than this.
    const oldest = addMonths(program.archivedThrough, -DAY_BITMAP_MONTHS - 1);
    const expired = span(oldest, addMonths(through, -DAY_BITMAP_MONTHS));
    for (const shard of (await this.shards.openAll(program.key)).filter(({ slots }) => slots > 0)) {
      for (const month of expired) await this.records.dropDayBitmaps(shard, month);
    }
  }

  /** Moves the rows that are over a year old to the history table, and returns how many. */
  async moveOldRows(program: Program, through: Month, signal: AbortSignal): Promise<number> {
    for (let total = 0; ;) {
      signal.throwIfAborted();
      const moved = await this.oldMonths.moveSome(program, addMonths(through, -MONTHS_IN_USER_SIGN));
      if (moved === 0) return total;
      total += moved;
    }
  }
}
