import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { makeCounterProvider, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { Attendance } from './attendance/attendance';
import { DayBitmapRepository } from './attendance/day-bitmap.repository';
import { MonthTotalsRepository } from './attendance/month-totals.repository';
import { Auditor } from './audit/auditor';
import { BitmapRepository } from './audit/bitmap.repository';
import { Examiner } from './audit/examiner';
import { MemberAudit } from './audit/member-audit';
import { MemberMender } from './audit/member-mender';
import { MysqlSnapshotRepository } from './audit/mysql-snapshot.repository';
import { PartitionScanner } from './audit/partition-scanner';
import { RedisSnapshotRepository } from './audit/redis-snapshot.repository';
import { BulkUpdater } from './bulk-updater';
import { Installer } from './cache/installer';
import { ShardCache } from './cache/shard-cache';
import { Warmer } from './cache/warmer';
import { ChangeWriter } from './fast/change-writer';
import { FastPath, LOADS_METRIC } from './fast/fast-path';
import { LedgerReader } from './ledger-reader';
import { MemberReader } from './member-reader';
import { MemberScanner } from './member-scanner';
import { MemberStore } from './member-store';
import { MonthDrainer } from './month-end/month-drainer';
import { MonthEnd } from './month-end/month-end';
import { OldMonthRepository } from './month-end/old-month.repository';
import { AuthorRepository } from './mysql/author.repository';
import { HistoryRepository } from './mysql/history.repository';
import { LedgerRepository } from './mysql/ledger.repository';
import { MemberRepository } from './mysql/member.repository';
import { MonthRepository } from './mysql/month.repository';
import { StateLoader } from './mysql/state-loader';
import { TombstoneRepository } from './mysql/tombstone.repository';
import { OutboxModule } from './outbox/outbox.module';
import { CatchUp } from './recovery/catch-up';
import { ReceiptWriter } from './recovery/receipt-writer';
import { ReceiptRepository } from './recovery/receipt.repository';
import { RECOVERING_METRIC, Recovery } from './recovery/recovery';
import { BulkRecordRepository } from './redis/bulk-record.repository';
import { FenceOwners } from './redis/fence-owners';
import { FenceRepository } from './redis/fence.repository';
import { KEY_MEMORY_METRIC, KeyMemory } from './redis/key-memory';
import { OutageWatch } from './redis/outage-watch';
import { RecordRepository } from './redis/record.repository';
import { RedisProbe } from './redis/redis-probe';
import { ShardRemover } from './redis/shard-remover';
import { ShardSweeper } from './redis/shard-sweeper';
import { Shards } from './redis/shards';
import { HistoryLoader } from './slow/history-loader';
import { MemberLocks } from './slow/member-locks';
import { MemberTransaction } from './slow/member-transaction';
import { MonthRestorer } from './slow/month-restorer';
import { SlowPath } from './slow/slow-path';
import { StepDecider } from './slow/step-decider';
import { Subscribers } from './subscribers';

const DOORS = [MemberStore, Attendance, MemberAudit, MonthEnd, ShardCache, OutageWatch, RedisProbe];
const PATHS = [
  FastPath,
  BulkUpdater,
  ChangeWriter,
  SlowPath,
  StepDecider,
  HistoryLoader,
  MemberLocks,
  MemberTransaction,
  MonthRestorer,
  Subscribers,
];
const READERS = [MemberReader, LedgerReader, MemberScanner, StateLoader, DayBitmapRepository, MonthTotalsRepository];
const MYSQL = [
  AuthorRepository,
  MemberRepository,
  MonthRepository,
  LedgerRepository,
  HistoryRepository,
  TombstoneRepository,
];
const REDIS = [
  Shards,
  RecordRepository,
  BulkRecordRepository,
  FenceRepository,
  FenceOwners,
  ShardRemover,
  ShardSweeper,
  KeyMemory,
];
const UPKEEP = [Installer, Warmer, MonthDrainer, OldMonthRepository];
const RECOVERY = [Recovery, CatchUp, ReceiptRepository, ReceiptWriter];
const AUDIT = [
  Auditor,
  Examiner,
  PartitionScanner,
  MemberMender,
  BitmapRepository,
  MysqlSnapshotRepository,
  RedisSnapshotRepository,
];

const METRICS = [
  makeGaugeProvider({
    name: RECOVERING_METRIC,
    help: 'Partitions in which MySQL is still being caught up from Redis',
    aggregator: 'max',
  }),
  makeCounterProvider({
    name: LOADS_METRIC,
    help: 'Members loaded, by partition and by the store that had them',
    labelNames: ['partition', 'source'],
  }),
  makeGaugeProvider({
    name: KEY_MEMORY_METRIC,
    help: "Estimated memory of all day bitmaps (bitmap) and of all members' records (record)",
    labelNames: ['kind'],
  }),
];

@Module({
  imports: [DiscoveryModule, OutboxModule, ProgramModule],
  providers: [...DOORS, ...PATHS, ...READERS, ...MYSQL, ...REDIS, ...UPKEEP, ...RECOVERY, ...AUDIT, ...METRICS],
  exports: [...DOORS, OutboxModule],
})
export class MemberStoreModule {}
