import { randomUUID } from 'node:crypto';
import { formatInstant } from '@daymark/common';
import { Database, type Prisma } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import type { JobAnswer, JobRequest } from './job.schemas';

const LEASE_MS = 5000;

export interface Job {
  readonly id: string;
  readonly programKey: number;
  readonly request: JobRequest;
}

@Injectable()
export class JobRepository {
  constructor(private readonly database: Database) {}

  async create(programKey: number, request: JobRequest): Promise<Job> {
    const [id, now] = [randomUUID(), Date.now()];
    const data = {
      id,
      programKey,
      kind: request.kind,
      options: request,
      state: 'running',
      createdAt: now,
      leaseUntil: now + LEASE_MS,
    };
    await this.database.use((sql) => sql.job.createMany({ data }));
    return { id, programKey, request };
  }

  async find(programKey: number, id: string): Promise<JobAnswer | undefined> {
    const row = await this.database.use((sql) => sql.job.findFirst({ where: { id, programKey } }));
    if (!row) return undefined;
    const { kind, state, progress, result, error } = row as unknown as JobAnswer;
    return { id: row.id, kind, state, progress, result, error, createdAt: formatInstant(Number(row.createdAt)) };
  }

  /** Takes over the jobs whose process has stopped renewing them. */
  async claimAbandoned(): Promise<Job[]> {
    const abandoned = { state: 'running', leaseUntil: { lt: Date.now() } };
    const jobs: Job[] = [];
    for (const { id, programKey, options } of await this.database.use((sql) =>
      sql.job.findMany({ where: abandoned }),
    )) {
      if (await this.update({ id, ...abandoned }, { leaseUntil: Date.now() + LEASE_MS })) {
        jobs.push({ id, programKey, request: options as JobRequest });
      }
    }
    return jobs;
  }

  async renew(id: string, progress: number): Promise<void> {
    await this.update({ id, state: 'running' }, { progress, leaseUntil: Date.now() + LEASE_MS });
  }

  async finish(id: string, result: object): Promise<void> {
    await this.update({ id, state: 'running' }, { state: 'done', progress: 1, result });
  }

  async fail(id: string, error: { code: string; detail: string }): Promise<void> {
    await this.update({ id, state: 'running' }, { state: 'failed', error });
  }

  private async update(where: Prisma.JobWhereInput, data: Prisma.JobUpdateManyMutationInput): Promise<boolean> {
    return (await this.database.use((sql) => sql.job.updateMany({ where, data }))).count > 0;
  }
}
