import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { JobKinds } from './job-kinds';
import { JobPurger } from './job-purger';
import { JobRunner } from './job-runner';
import { JobController } from './job.controller';
import { JobRepository } from './job.repository';
import { JobService } from './job.service';

@Module({
  imports: [ProgramModule],
  controllers: [JobController],
  providers: [JobKinds, JobPurger, JobRepository, JobRunner, JobService],
  exports: [JobKinds, JobRepository, JobRunner, JobService],
})
export class JobsModule {}
