import { Database, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import { ChangeLost } from './mirror/mirror';
import type { Program } from './program';
import { ProgramRepository, type LockedProgram } from './program.repository';
import { programNotFound, Programs } from './programs';

/** Changes that a caller is told are done. Each builds on the later of the two stores, and ends in both. */
@Injectable()
export class ProgramWriter {
  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly repository: ProgramRepository,
  ) {}

  /** Undefined if the id is taken. */
  async create(
    id: string,
    { settings, clock }: Pick<Program, 'settings' | 'clock'>,
    by: string,
  ): Promise<Program | undefined> {
    await this.programs.reconcile();
    const isNew = await this.repository.create(id, settings, clock, by);
    await this.programs.reconcile();
    if (!isNew) return undefined;
    const program = this.programs.cached(id);
    if (!program) throw new ChangeLost();
    return program;
  }

  async whileLocked<T>(program: Program, work: (sql: Sql, locked: LockedProgram) => Promise<T>): Promise<T> {
    await this.programs.reconcile();
    const { result, revision } = await this.database.transaction(async (sql) => {
      const locked = await this.repository.lock(sql, program);
      if (!locked) throw programNotFound(program.id);
      return { result: await work(sql, locked), revision: locked.revision };
    });
    const found = (await this.programs.reconcile()).get(program.key);
    if (found && found.revision < revision) throw new ChangeLost();
    return result;
  }

  async remove(program: Program, by: string): Promise<void> {
    await this.programs.reconcile();
    await this.repository.remove(program, by);
    if ((await this.programs.reconcile()).has(program.key)) throw new ChangeLost();
  }
}
