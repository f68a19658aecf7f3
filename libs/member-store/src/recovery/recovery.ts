import { setTimeout as sleep } from 'node:timers/promises';
import { chunks, groupBy } from '@daymark/common';
import { Database } from '@daymark/database';
import { contextFor, ItemCountRepository, Programs, type Program } from '@daymark/program';
import { Locks, PARTITION_COUNT } from '@daymark/redis';
import { unchanged, type Outcome, type UserId } from '@daymark/rules';
import { Task, Tasks } from '@daymark/tasks';
import { Injectable, Logger } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';
import { MemberScanner } from '../member-scanner';
import type { MemberFilter } from '../mysql/member.repository';
import { TombstoneRepository } from '../mysql/tombstone.repository';
import { CursorRepository } from '../outbox/cursor.repository';
import { Outbox } from '../outbox/outbox';
import type { Cursor } from '../outbox/position';
import { Terms } from '../outbox/terms';
import { bucketRanges, BulkRecordRepository } from '../redis/bulk-record.repository';
import { place } from '../redis/placement';
import { parseValue } from '../redis/record-script';
import { RecordRepository } from '../redis/record.repository';
import { Shards } from '../redis/shards';
import { SlowPath } from '../slow/slow-path';
import type { MemberState } from '../step';
import { CatchUp } from './catch-up';
import { ReceiptRepository } from './receipt.repository';

export const RECOVERING_METRIC = 'mysql_recovering_partitions';

const MEMBERS_PER_PAGE = 500;
/** Their check-ins wait for the transaction. */
const MEMBERS_PER_TRANSACTION = 200;
const POLL_MS = 200;

/**
 * After MySQL has gone back in time, finds every member about whom the stores differ, and takes them through the slow
 * path, which catches them up. A member who changes sooner is caught up then.
 */
@Injectable()
export class Recovery {
  private readonly logger = new Logger('Recovery');

  constructor(
    private readonly database: Database,
    private readonly locks: Locks,
    private readonly programs: Programs,
    private readonly items: ItemCountRepository,
    private readonly outbox: Outbox,
    private readonly cursors: CursorRepository,
    private readonly shards: Shards,
    private readonly buckets: BulkRecordRepository,
    private readonly records: RecordRepository,
    private readonly scanner: MemberScanner,
    private readonly catchUp: CatchUp,
    private readonly receipts: ReceiptRepository,
    private readonly tombstones: TombstoneRepository,
    private readonly slowPath: SlowPath,
    @InjectMetric(RECOVERING_METRIC) private readonly gauge: Gauge,
    terms: Terms,
    tasks: Tasks,
  ) {
    terms.onNewTerm(() => tasks.wake('recover-mysql'));
  }

  /** For work that would take MySQL's word against Redis's. */
  async finished(signal: AbortSignal): Promise<void> {
    await this.outbox.flushAll();
    while ((await this.recovering()).length > 0) await sleep(POLL_MS, undefined, { signal });
  }

  @Task('recover-mysql', 'Catches MySQL up from Redis after it has gone back in time', 1000)
  async recover(signal: AbortSignal): Promise<void> {
    if ((await this.recovering()).length === 0) return;
    await this.locks.holdIfFree('recover', async () => {
      // Has every partition checked, so that one pass serves them all.
      await this.outbox.flushAll();
      const cursors = await this.recovering();
      const partitions = cursors.map(({ partition }) => partition);
      await this.programs.recover();
      for (const program of partitions.length > 0 ? this.programs.all() : []) {
        if (program.rules.stock.size > 0) await this.database.transaction((sql) => this.items.lockStock(sql, program));
        for (const partition of partitions) await this.findAhead(program, partition, signal);
        await this.findErased(program, partitions, signal);
      }
      // An erased member who came back between the two scans is caught up only when that change is stored.
      await this.outbox.flushAll();
      await this.restoreTombstones(partitions);
      for (const cursor of cursors) await this.cursors.endRecovery(cursor);
      if (cursors.length > 0 && (await this.recovering()).length === 0) this.logger.log('MySQL has caught up');
    });
  }

  private async recovering(): Promise<Cursor[]> {
    const cursors = (await this.cursors.all()).filter(({ isRecovering }) => isRecovering);
    this.gauge.set(cursors.length);
    return cursors;
  }

  private async findAhead(program: Program, partition: number, signal: AbortSignal): Promise<void> {
    const suspects: UserId[] = [];
    for (const range of bucketRanges(await this.shards.openAfresh(program.key, partition))) {
      signal.throwIfAborted();
      const { members } = await this.shards.within(program.key, partition, (shard) => this.buckets.scan(shard, range));
      const expected = members.map(({ userId, record }) => ({ userId, record, isRecordCurrent: true }));
      const differing = await this.database.use((sql) => this.catchUp.differing(sql, program, expected));
      await this.programs.reachEdition(
        program.key,
        Math.max(...differing.map(({ inRedis }) => inRedis.member.edition)),
      );
      suspects.push(...differing.map(({ userId }) => userId));
      if (suspects.length >= MEMBERS_PER_TRANSACTION) await this.refresh(program, suspects.splice(0));
    }
    await this.refresh(program, suspects);
  }

  /** Finds the members of whom only MySQL has a record. The owner of a fence may not commit before the mark is gone. */
  private async findErased(program: Program, partitions: readonly number[], signal: AbortSignal): Promise<void> {
    const where = (): MemberFilter => ({ isReadable: true });
    for await (const page of this.scanner.scan(program, { size: PARTITION_COUNT * MEMBERS_PER_PAGE, where })) {
      signal.throwIfAborted();
      const placed = page.map(({ userId }) => place(userId)).filter(({ partition }) => partitions.includes(partition));
      const suspects: UserId[] = [];
      for (const [partition, members] of groupBy(placed, (member) => member.partition)) {
        const { values } = await this.shards.within(
          program.key,
          partition,
          async (shard) => (await this.records.load([{ shard, members }]))[0] ?? null,
        );
        const lacking = members.filter((_, index) => parseValue(values[index] ?? null).record.length === 0);
        suspects.push(...lacking.map(({ userId }) => userId));
      }
      await this.refresh(program, suspects);
    }
  }

  /** For those who came and went in the lost stretch. Neither store has them, but a journal can. */
  private async restoreTombstones(partitions: readonly number[]): Promise<void> {
    const found = (await Promise.all(partitions.map((partition) => this.receipts.burials(partition)))).flat();
    const programs = await this.programs.withKeys([...new Set(found.map(({ burial }) => burial.programKey))]);
    for (const { userHash, burial } of found.sort((a, b) => b.burial.at - a.burial.at)) {
      const program = programs.get(burial.programKey);
      if (program) await this.database.transaction((sql) => this.tombstones.restore(sql, program, userHash, burial));
    }
  }

  private async refresh({ key }: Program, userIds: readonly UserId[]): Promise<void> {
    for (const part of chunks(userIds, MEMBERS_PER_TRANSACTION)) {
      const program = (await this.programs.withKeys([key])).get(key);
      if (!program) return;
      const rule = ({ member }: MemberState): Outcome => unchanged(member);
      await this.slowPath.runMany(part.map((userId) => ({ context: contextFor(program, userId), rule })));
    }
  }
}
