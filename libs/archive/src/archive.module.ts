import { MemberModule } from '@daymark/member';
import { OutboxModule } from '@daymark/outbox';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { ArchiveSchedule, LAST_SUCCESS_METRIC } from './archive.schedule';
import { ArchiveService } from './archive.service';
import { MonthDrainer } from './month-drainer';
import { OldMonthRepository } from './old-month.repository';
import { RebuildService } from './rebuild.service';

@Module({
  imports: [MemberModule, OutboxModule, ProgramModule],
  providers: [
    ArchiveSchedule,
    ArchiveService,
    MonthDrainer,
    OldMonthRepository,
    RebuildService,
    makeGaugeProvider({
      name: LAST_SUCCESS_METRIC,
      help: 'When the month-end job last left no closed month unarchived',
    }),
  ],
  exports: [ArchiveService, RebuildService],
})
export class ArchiveModule {}
