import { isDeepStrictEqual } from 'node:util';
import { RebuildService } from '@daymark/archive';
import { formatInstant, ignore, invalidRequest, pageOf, Problem, validate } from '@daymark/common';
import { Database } from '@daymark/database';
import { MemberRepository } from '@daymark/member';
import { Outbox } from '@daymark/outbox';
import { ProgramId, ProgramRepository, Programs, type Program, type ProgramSettings } from '@daymark/program';
import { Injectable } from '@nestjs/common';
import { NightlyVerify } from '../jobs/nightly-verify';
import type { ProgramAnswer, ProgramBody, ProgramList, ProgramsQuery } from './program.schemas';

const WARM_UP_MS = 2000;

export function showProgram({ id, settings, clock }: Program): ProgramAnswer {
  return { id, ...settings, clock: clock === null ? null : formatInstant(clock) };
}

function calendarOf({ timeZone, dayStartsAt, restDays }: ProgramSettings): unknown {
  return { timeZone, dayStartsAt, restDays: new Set(restDays) };
}

@Injectable()
export class ProgramService {
  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly repository: ProgramRepository,
    private readonly members: MemberRepository,
    private readonly outbox: Outbox,
    private readonly rebuild: RebuildService,
    private readonly nightly: NightlyVerify,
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
    // Spares the first check-ins a look into MySQL. If it fails, the background rebuild does it.
    if (isNew)
      await this.rebuild.warm(program, { signal: AbortSignal.timeout(WARM_UP_MS), report: ignore }).catch(ignore);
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
    if (!isDeepStrictEqual(calendarOf(program.settings), calendarOf(settings)) && (await this.hasMembers(program))) {
      throw new Problem(
        409,
        'calendar_is_fixed',
        'timeZone, dayStartsAt and restDays cannot change once a program has members.',
      );
    }
    if (clock !== null) await this.setClock(program, clock);
    await this.repository.replace(program.key, settings);
  }

  private async hasMembers(program: Program): Promise<boolean> {
    await this.outbox.flushAll();
    return this.database.use((sql) => this.members.any(sql, program));
  }
}
