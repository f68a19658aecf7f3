import { ArchiveModule } from '@daymark/archive';
import { MarksModule } from '@daymark/marks';
import { MemberModule } from '@daymark/member';
import { OutboxModule } from '@daymark/outbox';
import { ProgramModule } from '@daymark/program';
import { StatsModule } from '@daymark/stats';
import { Module } from '@nestjs/common';
import { makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { ExportController } from './exports/export.controller';
import { ExportService } from './exports/export.service';
import { FileStager } from './imports/file-stager';
import { ImportPurger } from './imports/import-purger';
import { ImportController } from './imports/import.controller';
import { ImportService } from './imports/import.service';
import { StagingRepository } from './imports/staging.repository';
import { UploadRepository } from './imports/upload.repository';
import { JobKinds } from './jobs/job-kinds';
import { JobPurger } from './jobs/job-purger';
import { JobRunner } from './jobs/job-runner';
import { JobController } from './jobs/job.controller';
import { JobRepository } from './jobs/job.repository';
import { JobService } from './jobs/job.service';
import { MISMATCHES_METRIC, NightlyVerify } from './jobs/nightly-verify';
import { MemberDataController } from './members/member-data.controller';
import { MemberExporter } from './members/member-exporter';
import { PreviewController } from './programs/preview.controller';
import { ProgramPurger } from './programs/program-purger';
import { ProgramController } from './programs/program.controller';
import { ProgramService } from './programs/program.service';
import { Resettler } from './programs/resettler';

@Module({
  imports: [ArchiveModule, MarksModule, MemberModule, OutboxModule, ProgramModule, StatsModule],
  controllers: [
    ExportController,
    ImportController,
    JobController,
    MemberDataController,
    PreviewController,
    ProgramController,
  ],
  providers: [
    ExportService,
    FileStager,
    ImportPurger,
    ImportService,
    StagingRepository,
    UploadRepository,
    JobKinds,
    JobPurger,
    JobRepository,
    JobRunner,
    JobService,
    MemberExporter,
    NightlyVerify,
    ProgramPurger,
    ProgramService,
    Resettler,
    makeGaugeProvider({
      name: MISMATCHES_METRIC,
      help: 'Mismatches between Redis and MySQL that the latest verify found',
      labelNames: ['program'],
    }),
  ],
})
export class OperationsModule {}
