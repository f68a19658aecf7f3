import { pageOf, Problem, type List } from '@daymark/common';
import { Database } from '@daymark/database';
import type { Program } from '@daymark/program';
import { Injectable } from '@nestjs/common';
import type { JobRequest } from './job-kinds';
import { JobRunner } from './job-runner';
import { JobRepository } from './job.repository';
import type { JobAnswer, JobsQuery } from './job.schemas';

@Injectable()
export class JobService {
  constructor(
    private readonly database: Database,
    private readonly jobs: JobRepository,
    private readonly runner: JobRunner,
  ) {}

  async start(program: Program, request: JobRequest): Promise<JobAnswer> {
    const job = await this.database.use((sql) => this.jobs.create(sql, program.key, request));
    const answer = await this.get(program, job.id);
    void this.runner.launch(job);
    return answer;
  }

  async get(program: Program, id: string): Promise<JobAnswer> {
    const job = await this.jobs.find(program.key, id);
    if (!job) throw new Problem(404, 'job_not_found', 'The program has no such job.');
    return job;
  }

  async list(program: Program, { limit, cursor }: JobsQuery): Promise<List<JobAnswer>> {
    return pageOf(
      await this.jobs.page(program.key, cursor, limit + 1),
      limit,
      ({ createdAt, id }) => [Date.parse(createdAt), id],
      (job) => job,
    );
  }
}
