import { JobsModule } from '@daymark/jobs';
import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { ArchiveSchedule, LAST_SUCCESS_METRIC } from './archive.schedule';
import { ArchiveService } from './archive.service';

@Module({
  imports: [JobsModule, MemberStoreModule, ProgramModule],
  providers: [
    ArchiveSchedule,
    ArchiveService,
    makeGaugeProvider({
      name: LAST_SUCCESS_METRIC,
      help: 'When the month-end job last left no closed month unarchived',
    }),
  ],
})
export class ArchiveModule {}
