import { ignore } from '@daymark/common';
import { NightlyVerify } from '@daymark/consistency';
import { Database } from '@daymark/database';
import { formatInstant, invalidRequest, pageOf, Problem, validate } from '@daymark/http';
import { JobRepository } from '@daymark/jobs';
import { MemberStore } from '@daymark/member-store';
import {
  changesCalendar,
  ProgramId,
  ProgramRepository,
  Programs,
  type Program,
  type ProgramSettings,
} from '@daymark/program';
import { Injectable } from '@nestjs/common';
import type { ProgramAnswer, ProgramBody, ProgramList, ProgramsQuery } from './program.schemas';

const WARM_UP_MS = 2000;

export function showProgram({ id, settings, clock }: Program): ProgramAnswer {
  return { id, ...settings, clock: clock === null ? null : formatInstant(clock) };
}

@Injectable()
export class ProgramService {
  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly repository: ProgramRepository,
    private readonly store: MemberStore,
    private readonly nightly: NightlyVerify,
    private readonly jobs: JobRepository,
  ) {}

  async list({ limit, cursor = '' }: ProgramsQuery): Promise<ProgramList> {
    await this.programs.refresh();
    const rest = this.programs.all().filter(({ id }) => id > cursor);
    return pageOf(
      rest.sort((a, b) => (a.id < b.id ? -1 : 1)),
      limit,
      ({ id }) => id,
      showProgram,
    );
  }

  async put(
    id: string,
    { id: givenId = id, clock = null, ...settings }: ProgramBody,
  ): Promise<{ program: Program; isNew: boolean }> {
    validate(ProgramId, id, 'program');
    if (givenId !== id) throw invalidRequest({ field: 'id', message: 'must be the id in the path' });
    await this.programs.refresh();
    const isNew = !this.programs.cached(id) && (await this.repository.create(id, settings, clock));
    if (!isNew) await this.replace(await this.programs.get(id), settings, clock);
    await this.programs.refresh();

    const program = await this.programs.get(id);
    if (isNew) await this.nightly.begin(program);
    // If this fails, the background rebuild does it.
    if (isNew) await this.store.prepare(program, AbortSignal.timeout(WARM_UP_MS)).catch(ignore);
    return { program, isNew };
  }

  async setClock(program: Program, now: number): Promise<void> {
    if (program.clock === null)
      throw new Problem(409, 'not_a_sandbox', 'Only a program created with "clock" has a clock to set.');
    const isSet = await this.repository.advanceClock(program.key, now);
    await this.programs.refresh();
    if (!isSet) {
      const current = formatInstant((await this.programs.get(program.id)).now());
      throw new Problem(409, 'clock_moves_forward_only', `The sandbox's clock is already at ${current}.`);
    }
  }

  async remove(program: Program, confirmation: string): Promise<void> {
    if (confirmation !== program.id)
      throw invalidRequest({ field: 'confirm', message: "must repeat the program's id" });
    await this.repository.remove(program.key);
    await this.programs.refresh();
  }

  private async replace(program: Program, settings: ProgramSettings, clock: number | null): Promise<void> {
    const hasMembers = !changesCalendar(program.settings, settings) || (await this.store.hasMembers(program));
    if (clock !== null) await this.setClock(program, clock);
    await this.database.transaction(async (sql) => {
      const isNewEdition = await this.repository.replace(sql, program.key, settings, hasMembers);
      if (isNewEdition) await this.jobs.create(sql, program.key, { kind: 'resettle' }, 'free');
    });
  }
}
