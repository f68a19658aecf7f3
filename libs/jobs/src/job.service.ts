import { AuditLog, type Deed } from '@daymark/audit';
import { Database, type Sql } from '@daymark/database';
import { pageOf, Problem, type List } from '@daymark/http';
import type { Program } from '@daymark/program';
import { Tasks } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import type { JobRequest } from './job-kinds';
import { JobRepository } from './job.repository';
import type { JobAnswer, JobsQuery } from './job.schemas';

@Injectable()
export class JobService {
  constructor(
    private readonly database: Database,
    private readonly jobs: JobRepository,
    private readonly audit: AuditLog,
    private readonly tasks: Tasks,
  ) {}

  /** `alongside` runs in the transaction that creates the job. */
  async start<Options>(
    program: Program,
    request: JobRequest<Options>,
    deed: Deed,
    alongside?: (sql: Sql, jobId: string) => Promise<void>,
  ): Promise<JobAnswer> {
    const job = await this.database.transaction(async (sql) => {
      const created = await this.jobs.create(sql, program.key, request, 'free');
      await alongside?.(sql, created.id);
      await this.audit.record(sql, { ...deed, program, details: { jobId: created.id, ...deed.details } });
      return created;
    });
    const answer = await this.get(program, job.id);
    this.tasks.wake('run-jobs');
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
