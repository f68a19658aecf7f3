import { EngagementModule } from '@daymark/engagement';
import { EventsModule } from '@daymark/events';
import { JobsModule } from '@daymark/jobs';
import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { ExportController } from './exports/export.controller';
import { ExportService } from './exports/export.service';
import { FileStager } from './imports/file-stager';
import { ImportPurger } from './imports/import-purger';
import { ImportController } from './imports/import.controller';
import { ImportService } from './imports/import.service';
import { StagingRepository } from './imports/staging.repository';
import { UploadRepository } from './imports/upload.repository';
import { MemberDataController } from './members/member-data.controller';
import { MemberExporter } from './members/member-exporter';
import { Merger } from './members/merger';

@Module({
  imports: [EngagementModule, EventsModule, JobsModule, MemberStoreModule, ProgramModule],
  controllers: [ExportController, ImportController, MemberDataController],
  providers: [
    ExportService,
    FileStager,
    ImportPurger,
    ImportService,
    MemberExporter,
    Merger,
    StagingRepository,
    UploadRepository,
  ],
})
export class TransferModule {}
