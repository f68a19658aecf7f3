import { hash } from 'node:crypto';
import { AuditLog, type Deed } from '@daymark/audit';
import { Problem } from '@daymark/http';
import { JobRepository } from '@daymark/jobs';
import { ProgramRepository, Programs, ProgramWriter, type Program, type ProgramExcuse } from '@daymark/program';
import { keyReused } from '@daymark/reward';
import { formatDay } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { ExcuseBody } from '../protection.schemas';

/** Each is an edition of the calendar, which every replica holds in memory. */
const MAX_EXCUSES = 1000;

/** An excuse for everyone changes no member. Each meets it at their next request, or in the `resettle` job. */
@Injectable()
export class ProgramExcuseService {
  constructor(
    private readonly writer: ProgramWriter,
    private readonly programs: Programs,
    private readonly repository: ProgramRepository,
    private readonly jobs: JobRepository,
    private readonly audit: AuditLog,
  ) {}

  async list({ id }: Program): Promise<ProgramExcuse[]> {
    await this.programs.refresh();
    return (await this.programs.get(id)).excuses.filter(({ withdrawnIn }) => withdrawnIn === undefined).reverse();
  }

  async add(program: Program, by: string, idempotencyKey: string, body: ExcuseBody): Promise<ProgramExcuse> {
    const id = hash('sha256', `${program.key}\n${idempotencyKey}`).slice(0, 32);
    const details = { id, from: formatDay(body.from), to: formatDay(body.to), reason: body.reason };
    const excuses = await this.change(program, { by, action: 'excuse.created', details }, (all, addedIn, at) => {
      if (all.some((excuse) => excuse.id === id)) return all;
      if (all.length >= MAX_EXCUSES) {
        throw new Problem(409, 'excuse_limit', `A program may make ${MAX_EXCUSES} excuses for everyone.`, {
          params: { max: MAX_EXCUSES },
        });
      }
      return [...all, { ...body, id, at, by, addedIn }];
    });
    const excuse = excuses.find((found) => found.id === id);
    if (excuse?.from !== body.from || excuse.to !== body.to || excuse.reason !== body.reason) throw keyReused();
    return excuse;
  }

  async withdraw(program: Program, by: string, id: string): Promise<void> {
    await this.change(program, { by, action: 'excuse.withdrawn', details: { id } }, (all, withdrawnIn) => {
      const excuse = all.find((found) => found.id === id);
      if (!excuse) throw new Problem(404, 'excuse_not_found', 'The program has no such excuse.');
      return excuse.withdrawnIn === undefined ? all.with(all.indexOf(excuse), { ...excuse, withdrawnIn }) : all;
    });
  }

  private async change(
    program: Program,
    deed: Deed,
    change: Parameters<ProgramRepository['changeExcuses']>[2],
  ): Promise<readonly ProgramExcuse[]> {
    const { id, key } = program;
    await this.writer.whileLocked(program, async (sql) => {
      if (!(await this.repository.changeExcuses(sql, key, change))) return;
      await this.jobs.create(sql, key, { kind: 'resettle' }, 'free');
      await this.audit.record(sql, { ...deed, program: { id } });
    });
    return (await this.programs.get(id)).excuses;
  }
}
