import { randomUUID } from 'node:crypto';
import { Database, Prisma, type Sql } from '@daymark/database';
import { formatInstant } from '@daymark/http';
import { Injectable } from '@nestjs/common';
import type { JobRequest } from './job-kinds';
import type { JobAnswer, JobError } from './job.schemas';

const LEASE_MS = 5000;

export interface Job {
  readonly id: string;
  readonly programKey: number;
  readonly request: JobRequest;
}

function showJob(row: Prisma.JobGetPayload<object>): JobAnswer {
  const { id, kind, state, progress, result, error } = row as unknown as JobAnswer;
  const nightly = 'nightly' in (row.options as JobRequest);
  return { id, kind, nightly, state, progress, result, error, createdAt: formatInstant(Number(row.createdAt)) };
}

@Injectable()
export class JobRepository {
  constructor(private readonly database: Database) {}

  async create<Options>(
    sql: Sql,
    programKey: number,
    request: JobRequest<Options>,
    lease: 'held' | 'free',
  ): Promise<Job> {
    const [id, now] = [randomUUID(), Date.now()];
    const data = {
      id,
      programKey,
      kind: request.kind,
      options: request as Prisma.InputJsonObject,
      state: 'running',
      createdAt: now,
      leaseUntil: lease === 'held' ? now + LEASE_MS : 0,
    };
    await sql.job.createMany({ data });
    return { id, programKey, request };
  }

  async find(programKey: number, id: string): Promise<JobAnswer | undefined> {
    const row = await this.database.use((sql) => sql.job.findFirst({ where: { id, programKey } }));
    return row ? showJob(row) : undefined;
  }

  /** Newest first. */
  async page(
    programKey: number,
    after: [createdAt: number, id: string] | undefined,
    take: number,
  ): Promise<JobAnswer[]> {
    const older = after && { OR: [{ createdAt: { lt: after[0] } }, { createdAt: after[0], id: { lt: after[1] } }] };
    const orderBy = [{ createdAt: 'desc' }, { id: 'desc' }] satisfies Prisma.JobOrderByWithRelationInput[];
    return this.database.use(async (sql) => {
      // Sorted without their results, which can be larger than MySQL's sort buffer.
      const keys = await sql.job.findMany({ where: { programKey, ...older }, orderBy, take, select: { id: true } });
      const ids = keys.map(({ id }) => id);
      const rows = await sql.job.findMany({ where: { id: { in: ids } } });
      return rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)).map(showJob);
    });
  }

  /** Leases the new jobs, and those whose process has stopped renewing them. */
  async claimFree(): Promise<Job[]> {
    const free = { state: 'running', leaseUntil: { lt: Date.now() } };
    const jobs: Job[] = [];
    for (const { id, programKey, options } of await this.database.use((sql) => sql.job.findMany({ where: free }))) {
      if (await this.update({ id, ...free }, { leaseUntil: Date.now() + LEASE_MS })) {
        jobs.push({ id, programKey, request: options as JobRequest });
      }
    }
    return jobs;
  }

  /** False if the job has ended or is gone. */
  renew(id: string, progress: number): Promise<boolean> {
    return this.update({ id, state: 'running' }, { progress, leaseUntil: Date.now() + LEASE_MS });
  }

  async finish(id: string, result: object): Promise<void> {
    await this.update({ id, state: 'running' }, { state: 'done', progress: 1, result });
  }

  async fail(id: string, error: JobError): Promise<void> {
    await this.update({ id, state: 'running' }, { state: 'failed', error });
  }

  private async update(where: Prisma.JobWhereInput, data: Prisma.JobUpdateManyMutationInput): Promise<boolean> {
    return (await this.database.use((sql) => sql.job.updateMany({ where, data }))).count > 0;
  }
}
