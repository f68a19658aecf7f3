import { setTimeout as sleep } from 'node:timers/promises';
import { partOf, type JobRun } from '@daymark/common';
import { Database } from '@daymark/database';
import type { Program } from '@daymark/program';
import type { Day, DayRange, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { Outbox } from '../outbox/outbox';
import { place } from '../redis/placement';
import { Shards } from '../redis/shards';
import type { Audit, Mismatch } from './audit';
import { BitmapRepository } from './bitmap.repository';
import { isWithin } from './compare';
import { Examiner } from './examiner';
import { Findings } from './findings';
import { MysqlSnapshotRepository, type UserPage } from './mysql-snapshot.repository';
import { PartitionScanner, type Scan } from './partition-scanner';
import { bitmapsIn, countedDays, daysWithBitmaps, hasRows, type MysqlSnapshot } from './snapshots';

export interface Search {
  /** Null for the whole history. */
  readonly range: DayRange | null;
  /**
   * Scans a partition only if it has bits in the range that the members in MySQL do not account for.
   * Nobody waits for such a search, so it leaves the stores to the requests for half of the time.
   */
  readonly isQuick?: boolean;
  readonly mend?: (mismatches: readonly Mismatch[]) => Promise<void>;
  readonly clearBits?: Scan['onStrayBits'];
}

export interface Searched {
  readonly members: number;
  readonly findings: Findings;
}

/** Whether `MysqlSnapshotRepository.page` names a member with this snapshot. */
function isListed(range: DayRange | null, inMysql: MysqlSnapshot): boolean {
  return range === null ? hasRows(inMysql) : countedDays(bitmapsIn(inMysql.months)).some((day) => isWithin(range, day));
}

/** Meets each member of either store once, in flat memory. */
@Injectable()
export class Auditor {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly shards: Shards,
    private readonly mysqlSnapshots: MysqlSnapshotRepository,
    private readonly bitmaps: BitmapRepository,
    private readonly scanner: PartitionScanner,
    private readonly examiner: Examiner,
  ) {}

  async search(program: Program, { range, isQuick, mend, clearBits }: Search, run: JobRun): Promise<Searched> {
    const findings = new Findings();
    const faulty = new Set<number>();
    const strayDays = new Map<number, Set<Day>>();
    const audit: Audit = {
      program,
      range,
      bitmapDays: daysWithBitmaps(program).filter((day) => isWithin(range, day)),
      suspects: [],
      signal: run.signal,
      onMismatches: async (mismatches) => {
        await mend?.(mismatches);
        for (const { userId, faults, days } of mismatches) {
          findings.add(userId, faults, days);
          faulty.add(place(userId).partition);
        }
      },
    };
    const onStrayBits: Scan['onStrayBits'] = async (shard, day, slots) => {
      strayDays.set(shard.partition, (strayDays.get(shard.partition) ?? new Set<Day>()).add(day));
      await clearBits?.(shard, day, slots);
    };

    // A cold shard gains members behind a scan, so there MySQL's list leads.
    const shards = await this.shards.openAll(program.key);
    const leading = shards.filter(({ coldSince }) => !isQuick && coldSince === null).map(({ partition }) => partition);
    const scanShare = (0.75 * leading.length) / shards.length;
    let members = 0;
    for (const [index, partition] of leading.entries()) {
      const { report } = partOf(run, (scanShare * index) / leading.length, (scanShare * (index + 1)) / leading.length);
      members += await this.scanner.scan(audit, partition, { report, onStrayBits });
    }

    await this.examiner.judgeSuspects(audit);

    // Spares the partitions a scan for check-ins that are merely on their way to MySQL.
    if (isQuick) await this.outbox.flushAll();
    const expected = shards.reduce((sum, { slots }) => sum + slots, 1);
    const listed = await this.walkMysql(
      audit,
      new Set(leading),
      expected,
      isQuick === true,
      partOf(run, scanShare, 0.95),
    );
    members += listed.members;

    for (const shard of shards.filter(({ partition }) => !leading.includes(partition))) {
      const accounted = listed.bits.get(shard.partition) ?? 0;
      if (isQuick && (await this.bitmaps.countBits(shard, audit.bitmapDays)) === accounted) continue;
      const isWanted = (inMysql: MysqlSnapshot): boolean => !isListed(range, inMysql);
      members += await this.scanner.scan(audit, shard.partition, { ...partOf(run, 0.95, 0.95), onStrayBits, isWanted });
    }

    await this.examiner.judgeSuspects(audit);

    // A member who lost their record leaves their bits behind, which is no second mismatch.
    const unexplained = [...strayDays].flatMap(([partition, days]) => (faulty.has(partition) ? [] : [...days]));
    if (unexplained.length > 0) findings.add(null, ['stray_day_bits'], new Set(unexplained));
    return { members, findings };
  }

  /** Examines the members whom MySQL lists and no scan has met. Also counts their bits in each partition. */
  private async walkMysql(
    audit: Audit,
    scanned: ReadonlySet<number>,
    expected: number,
    rests: boolean,
    { report }: JobRun,
  ): Promise<{ members: number; bits: Map<number, number> }> {
    const bits = new Map<number, number>();
    let [members, walked] = [0, 0];
    let after: UserId | null = null;
    do {
      audit.signal.throwIfAborted();
      const startedAt = performance.now();
      const start: UserId | null = after;
      const { userIds, next }: UserPage = await this.database.use((sql) =>
        this.mysqlSnapshots.page(sql, audit.program, audit.range, start),
      );
      const wasScanned = (userId: UserId): boolean => scanned.has(place(userId).partition);
      const probed = await this.examiner.readRedis(audit, userIds.filter(wasScanned), []);
      const absent = probed.flatMap(({ snapshots }) => snapshots.filter(({ value }) => value === null));
      const unmet = [...absent.map(({ userId }) => userId), ...userIds.filter((userId) => !wasScanned(userId))];

      const taken = await this.examiner.readRedis(audit, unmet, audit.bitmapDays);
      for (const { position, snapshots } of taken) {
        const count = snapshots.reduce((sum, { setDays }) => sum + setDays.length, bits.get(position.partition) ?? 0);
        bits.set(position.partition, count);
      }
      if (unmet.length > 0)
        members += await this.examiner.examine(
          audit,
          taken.flatMap(({ snapshots }) => snapshots),
        );
      report((walked += userIds.length) / expected);
      after = next;
      if (rests && after !== null) await sleep(performance.now() - startedAt);
    } while (after !== null);
    return { members, bits };
  }
}
