import { Allow, From, PROGRAM_PATH, type Caller } from '@daymark/http';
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
  @Allow('server:manage', 'Start a job')
  @ApiAcceptedResponse({ type: JobAnswer })
  startJob(@InProgram() program: Program, @From() caller: Caller, @Body() body: JobBody): Promise<JobAnswer> {
    return this.jobs.start(program, body, { by: caller.name, action: 'job.started', details: body });
  }

  @Get()
  @Allow('server:manage', "List a program's jobs, newest first")
  @ApiOkResponse({ type: JobList })
  listJobs(@InProgram() program: Program, @Query() query: JobsQuery): Promise<JobList> {
    return this.jobs.list(program, query);
  }

  @Get(':id')
  @Allow('server:manage', "Read a job's state")
  @ApiOkResponse({ type: JobAnswer })
  getJob(@InProgram() program: Program, @Param() path: JobPath): Promise<JobAnswer> {
    return this.jobs.get(program, path.id);
  }
}
