import { Allow, PROGRAM_PATH } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { JobAnswer, JobBody, JobList, JobPath, JobsQuery } from './job.schemas';
import { JobService } from './job.service';

@ApiTags('Jobs')
@Controller(`${PROGRAM_PATH}/jobs`)
export class JobController {
  constructor(private readonly jobs: JobService) {}

  @Post()
  @HttpCode(202)
  @Allow('admin', 'Start a job')
  @ApiAcceptedResponse({ type: JobAnswer })
  startJob(@InProgram() program: Program, @Body() body: JobBody): Promise<JobAnswer> {
    return this.jobs.start(program, body);
  }

  @Get()
  @Allow('admin', "List a program's jobs, newest first")
  @ApiOkResponse({ type: JobList })
  listJobs(@InProgram() program: Program, @Query() query: JobsQuery): Promise<JobList> {
    return this.jobs.list(program, query);
  }

  @Get(':id')
  @Allow('admin', "Read a job's state")
  @ApiOkResponse({ type: JobAnswer })
  getJob(@InProgram() program: Program, @Param() path: JobPath): Promise<JobAnswer> {
    return this.jobs.get(program, path.id);
  }
}
