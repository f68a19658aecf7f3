import { chunks, partOf, type JobRun } from '@daymark/common';
import { JobKinds } from '@daymark/jobs';
import {
  MemberStore,
  Outbox,
  type Alongside,
  type EntryFilter,
  type MemberState,
  type Step,
  type Verdict,
} from '@daymark/member-store';
import { contextFor, type Program } from '@daymark/program';
import { countBits, unchanged, type Imported } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { FileStager, type ImportRequest } from './file-stager';
import { importMember } from './import-member';
import { StagingRepository, type Staged } from './staging.repository';
import { UploadRepository } from './upload.repository';

/** Their check-ins wait for as long as the transaction takes. */
const MEMBERS_PER_TRANSACTION = 500;
const READING_SHARE = 0.4;
const EARLIER_ENTRIES: EntryFilter = { kinds: ['opening', 'block'] };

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
    private readonly outbox: Outbox,
    private readonly uploads: UploadRepository,
    private readonly staging: StagingRepository,
    private readonly stager: FileStager,
    private readonly store: MemberStore,
    kinds: JobKinds,
  ) {
    kinds.register<ImportRequest>('import', (program, request, run) => this.run(program, request, run));
  }

  private async run(program: Program, request: ImportRequest, run: JobRun): Promise<object> {
    const upload = { programKey: program.key, importId: request.importId };
    const state = await this.uploads.stateOf(upload);
    const survey = state.survey ?? (await this.stager.stage(program, request, partOf(run, 0, READING_SHARE)));
    await this.uploads.noteSurvey(upload, survey);
    if (request.dryRun) await this.outbox.flushAll();

    const { report } = partOf(run, READING_SHARE, 1);
    const count: Alongside<Imported> = (sql, outcomes) => this.uploads.addImported(sql, upload, totalOf(outcomes));
    let [done, wouldImport] = [state.imported, 0];
    for (let page = await this.staging.page(upload, state.through); page.length > 0;) {
      run.signal.throwIfAborted();
      for (const part of chunks(page, MEMBERS_PER_TRANSACTION)) {
        if (request.dryRun) wouldImport += await this.rehearse(program, part);
        else await this.store.transactMany(stepsFor(program, part), count);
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

  private async rehearse(program: Program, part: readonly Staged[]): Promise<number> {
    const userIds = part.map(({ userId }) => userId);
    const states = await this.store.lookUp(program, userIds, { history: 'whole', entries: EARLIER_ENTRIES });
    return totalOf(stepsFor(program, part).map(({ rule }, index) => rule(states[index] as MemberState, states)));
  }
}

function stepsFor(program: Program, part: readonly Staged[]): Step<Imported & Verdict>[] {
  return part.map((staged) => {
    const context = contextFor(program, staged.userId, 'import');
    return {
      context,
      needs: { entries: staged.standing && EARLIER_ENTRIES },
      rule: ({ member, entries }) => {
        const outcome = importMember(member, staged, entries, context);
        return outcome ? { ...outcome, isNews: true } : { ...unchanged(member), imported: 0 };
      },
    };
  });
}

function totalOf(outcomes: readonly Imported[]): number {
  return outcomes.reduce((sum, { imported }) => sum + imported, 0);
}
