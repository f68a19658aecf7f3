import { Allow, PROGRAM_PATH } from '@daymark/common';
import { InProgram, type Program } from '@daymark/program';
import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { JobRunner } from './job-runner';
import { JobAnswer, JobBody, JobPath } from './job.schemas';

@ApiTags('Jobs')
@Controller(`${PROGRAM_PATH}/jobs`)
export class JobController {
  constructor(private readonly jobs: JobRunner) {}

  @Post()
  @HttpCode(202)
  @Allow('admin', 'Start a job')
  @ApiAcceptedResponse({ type: JobAnswer })
  startJob(@InProgram() program: Program, @Body() body: JobBody): Promise<JobAnswer> {
    return this.jobs.start(program, body);
  }

  @Get(':id')
  @Allow('admin', "Read a job's state")
  @ApiOkResponse({ type: JobAnswer })
  getJob(@InProgram() program: Program, @Param() path: JobPath): Promise<JobAnswer> {
    return this.jobs.get(program, path.id);
  }
}
