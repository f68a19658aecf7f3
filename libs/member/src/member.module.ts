import { OutboxModule } from '@daymark/outbox';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { makeCounterProvider } from '@willsoto/nestjs-prometheus';
import { BitmapRepository, MemberMender, SightingRepository, TraceRepository } from './audit';
import { BulkPath } from './bulk-path';
import { ChangeStore } from './change-store';
import { FastPath, LOADS_METRIC } from './fast-path';
import { Installer } from './installer';
import { MemberReader } from './member-reader';
import { MemberTransaction } from './member-transaction';
import { MonthRestorer } from './month-restorer';
import { HistoryRepository } from './mysql/history.repository';
import { LedgerRepository } from './mysql/ledger.repository';
import { MemberRepository } from './mysql/member.repository';
import { MonthRepository } from './mysql/month.repository';
import { TombstoneRepository } from './mysql/tombstone.repository';
import { OutageWatch } from './outage-watch';
import { BulkRecordRepository } from './redis/bulk-record.repository';
import { BusyMarkRepository } from './redis/busy-mark.repository';
import { RecordRepository } from './redis/record.repository';
import { SpaceRemover } from './redis/space-remover';
import { SpaceSweeper } from './redis/space-sweeper';
import { Spaces } from './redis/spaces';
import { SlowPath } from './slow-path';

const EXPORTED = [
  BulkPath,
  HistoryRepository,
  BitmapRepository,
  BulkRecordRepository,
  ChangeStore,
  FastPath,
  Installer,
  LedgerRepository,
  MemberMender,
  MemberReader,
  MemberRepository,
  MonthRepository,
  MonthRestorer,
  SightingRepository,
  OutageWatch,
  SlowPath,
  SpaceRemover,
  SpaceSweeper,
  TombstoneRepository,
  TraceRepository,
  Spaces,
];

@Module({
  imports: [OutboxModule, ProgramModule],
  providers: [
    ...EXPORTED,
    BusyMarkRepository,
    MemberTransaction,
    RecordRepository,
    makeCounterProvider({
      name: LOADS_METRIC,
      help: 'Members loaded, by partition and by the store that had them',
      labelNames: ['partition', 'source'],
    }),
  ],
  exports: EXPORTED,
})
export class MemberModule {}
