import { formatInstant, invalidRequest, pageOf } from '@daymark/http';
import { Programs, ProgramWriter, type Program } from '@daymark/program';
import { Injectable } from '@nestjs/common';
import type { ProgramAnswer, ProgramList, ProgramsQuery } from './program.schemas';

export function showProgram({ id, settings, clock }: Pick<Program, 'id' | 'settings' | 'clock'>): ProgramAnswer {
  return { id, ...settings, clock: clock === null ? null : formatInstant(clock) };
}

@Injectable()
export class ProgramService {
  constructor(
    private readonly programs: Programs,
    private readonly writer: ProgramWriter,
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

  async remove(program: Program, confirmation: string, by: string): Promise<void> {
    if (confirmation !== program.id)
      throw invalidRequest({
        field: 'confirm',
        code: 'must_equal',
        params: { value: program.id },
        message: "must repeat the program's id",
      });
    await this.writer.remove(program, by);
  }
}
