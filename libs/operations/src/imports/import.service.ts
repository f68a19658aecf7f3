import { chunks, partOf, type JobRun } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import {
  BulkPath,
  HistoryRepository,
  LedgerRepository,
  MemberRepository,
  NOT_STORED,
  type BulkDecision,
  type BulkOutcome,
  type Stored,
} from '@daymark/member';
import { Outbox } from '@daymark/outbox';
import type { Program } from '@daymark/program';
import { countBits, type Imported, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { FileStager, type ImportRequest } from './file-stager';
import { importMember } from './import-member';
import { StagingRepository, type Staged } from './staging.repository';
import { UploadRepository } from './upload.repository';

/** Their check-ins wait for as long as the transaction takes. */
const MEMBERS_PER_TRANSACTION = 500;
const READING_SHARE = 0.4;

function sizeOf({ months }: Staged): number {
  return (
    months.reduce(
      (sum, { checked, madeUp, frozen, excused }) => sum + countBits(checked | madeUp | frozen | excused),
      0,
    ) || 1
  );
}

/** Checks a whole file, then applies it member by member. Applying a member again changes nothing. */
@Injectable()
export class ImportService {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly uploads: UploadRepository,
    private readonly staging: StagingRepository,
    private readonly stager: FileStager,
    private readonly bulk: BulkPath,
    private readonly members: MemberRepository,
    private readonly histories: HistoryRepository,
    private readonly ledger: LedgerRepository,
  ) {}

  async run(program: Program, request: ImportRequest, run: JobRun): Promise<object> {
    const upload = { programKey: program.key, importId: request.importId };
    const state = await this.uploads.stateOf(upload);
    const survey = state.survey ?? (await this.stager.stage(program, request, partOf(run, 0, READING_SHARE)));
    await this.uploads.noteSurvey(upload, survey);
    if (request.dryRun) await this.outbox.flushAll();

    const { report } = partOf(run, READING_SHARE, 1);
    let [done, wouldImport] = [state.imported, 0];
    for (let page = await this.staging.page(upload, state.through); page.length > 0;) {
      run.signal.throwIfAborted();
      for (const part of chunks(page, MEMBERS_PER_TRANSACTION)) {
        if (request.dryRun) wouldImport += await this.rehearse(program, part);
        else await this.apply(program, part, (sql, count) => this.uploads.addImported(sql, upload, count));
      }
      const through = page.at(-1)?.userId ?? state.through;
      if (!request.dryRun) await this.uploads.noteThrough(upload, through);
      report((done = page.reduce((sum, staged) => sum + sizeOf(staged), done)) / survey.found);
      page = await this.staging.page(upload, through);
    }

    const imported = request.dryRun ? wouldImport : (await this.uploads.stateOf(upload)).imported;
    const { rows, skipped, found, kind, columns, ignoredColumns } = survey;
    const counts = { rows, imported, duplicates: found - imported, skipped };
    // The sample names users, and a job's result is kept.
    const sample = request.dryRun ? survey.sample : undefined;
    return { ...counts, dryRun: request.dryRun, layout: kind, columns, ignoredColumns, sample };
  }

  private async apply(
    program: Program,
    part: readonly Staged[],
    count: (sql: Sql, imported: number) => Promise<void>,
  ): Promise<void> {
    const decide: BulkDecision = async (members, sql) => {
      const outcomes = await this.decide(sql, program, part, members);
      await count(sql, totalOf(outcomes));
      return outcomes;
    };
    await this.bulk.run(
      program,
      part.map(({ userId }) => userId),
      decide,
    );
  }

  private rehearse(program: Program, part: readonly Staged[]): Promise<number> {
    return this.database.use(async (sql) => {
      const rows = await this.members.find(
        sql,
        program,
        part.map(({ userId }) => userId),
      );
      const histories = await this.histories.loadMany(sql, program, rows);
      const members = new Map(part.map(({ userId }) => [userId, histories.get(userId) ?? NOT_STORED]));
      return totalOf(await this.decide(sql, program, part, members));
    });
  }

  private async decide(
    sql: Sql,
    program: Program,
    part: readonly Staged[],
    members: ReadonlyMap<UserId, Stored>,
  ): Promise<Map<UserId, Imported & BulkOutcome>> {
    const now = program.now();
    const withBalances = part.filter(({ months }) => months.length === 0).map(({ userId }) => userId);
    const openings = await this.ledger.ofKindsForMany(sql, program, withBalances, ['opening']);
    const outcomes = new Map<UserId, Imported & BulkOutcome>();
    for (const staged of part) {
      const { userId } = staged;
      const member = members.get(userId)?.member;
      const outcome =
        member && importMember(member, staged, openings.get(userId) ?? [], { rules: program.rules, userId, now });
      if (outcome) outcomes.set(userId, { ...outcome, at: now, by: 'import' });
    }
    return outcomes;
  }
}

function totalOf(outcomes: ReadonlyMap<UserId, Imported>): number {
  return [...outcomes.values()].reduce((sum, { imported }) => sum + imported, 0);
}
