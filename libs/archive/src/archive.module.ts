import { MemberModule } from '@daymark/member';
import { OutboxModule } from '@daymark/outbox';
import { ProgramModule } from '@daymark/program';
import { StatsModule } from '@daymark/stats';
import { Module } from '@nestjs/common';
import { makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { ArchiveSchedule, LAST_SUCCESS_METRIC } from './archive.schedule';
import { ArchiveService } from './archive.service';
import { MonthDrainer } from './month-drainer';
import { OldMonthRepository } from './old-month.repository';
import { RebuildService } from './rebuild.service';
import { Auditor } from './verify/auditor';
import { Examiner } from './verify/examiner';
import { PartitionScanner } from './verify/partition-scanner';
import { VerificationRepository } from './verify/verification.repository';
import { VerifyService } from './verify/verify.service';

@Module({
  imports: [MemberModule, OutboxModule, ProgramModule, StatsModule],
  providers: [
    ArchiveSchedule,
    ArchiveService,
    Auditor,
    Examiner,
    MonthDrainer,
    OldMonthRepository,
    PartitionScanner,
    RebuildService,
    VerificationRepository,
    VerifyService,
    makeGaugeProvider({
      name: LAST_SUCCESS_METRIC,
      help: 'When the month-end job last left no closed month unarchived',
    }),
  ],
  exports: [ArchiveService, RebuildService, VerificationRepository, VerifyService],
})
export class ArchiveModule {}
