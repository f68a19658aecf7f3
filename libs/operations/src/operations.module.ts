import { ArchiveModule } from '@daymark/archive';
import { MemberModule } from '@daymark/member';
import { OutboxModule } from '@daymark/outbox';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { JobRunner } from './jobs/job-runner';
import { JobController } from './jobs/job.controller';
import { JobRepository } from './jobs/job.repository';
import { MemberDataController } from './members/member-data.controller';
import { MemberExporter } from './members/member-exporter';
import { ProgramPurger } from './programs/program-purger';
import { ProgramController } from './programs/program.controller';
import { ProgramService } from './programs/program.service';

@Module({
  imports: [ArchiveModule, MemberModule, OutboxModule, ProgramModule],
  controllers: [JobController, MemberDataController, ProgramController],
  providers: [JobRepository, JobRunner, MemberExporter, ProgramPurger, ProgramService],
})
export class OperationsModule {}
