import { isDeepStrictEqual } from 'node:util';
import { AuditLog } from '@daymark/audit';
import { ignore } from '@daymark/common';
import { NightlyVerify } from '@daymark/consistency';
import { forbidden, formatInstant, invalidRequest, pageOf, Problem, validate, type Caller } from '@daymark/http';
import { JobRepository } from '@daymark/jobs';
import { MemberStore } from '@daymark/member-store';
import {
  changesCalendar,
  limitRewards,
  ProgramId,
  ProgramRepository,
  Programs,
  ProgramSettings,
  ProgramWriter,
  RevisionRepository,
  type Program,
} from '@daymark/program';
import { Injectable } from '@nestjs/common';
import diff from 'microdiff';
import { checkIfMatch } from './etag';
import { applyPatch } from './merge-patch';
import type { ProgramBody, ProgramPatchBody, RevisionList, RevisionsQuery } from './program.schemas';

const WARM_UP_MS = 2000;
/** Every stored streak and weekly bonus was counted by these. */
const FIXED_WITH_MEMBERS = ['streakBy', 'weekStartsOn'] as const;

type State = Pick<Program, 'settings' | 'clock'>;

/** Who writes, and on what terms. */
export interface Writing {
  readonly caller: Caller;
  readonly ifMatch: string | undefined;
  readonly dryRun: boolean;
}

export interface Written extends State {
  readonly isNew: boolean;
  /** The settings that the program now has, which a dry run leaves as they were. */
  readonly stored: ProgramSettings | undefined;
}

/** Creates programs, and changes their settings and clocks. */
@Injectable()
export class SettingsService {
  constructor(
    private readonly writer: ProgramWriter,
    private readonly programs: Programs,
    private readonly repository: ProgramRepository,
    private readonly revisions: RevisionRepository,
    private readonly store: MemberStore,
    private readonly nightly: NightlyVerify,
    private readonly jobs: JobRepository,
    private readonly audit: AuditLog,
  ) {}

  async put(id: string, { id: givenId, clock = null, ...settings }: ProgramBody, writing: Writing): Promise<Written> {
    validate(ProgramId, id, 'program');
    checkId(id, givenId);
    await this.programs.refresh();
    const created = this.programs.cached(id) ? undefined : await this.create(id, { settings, clock }, writing);
    return created ?? this.change(id, () => settings, clock, writing);
  }

  async patch(
    id: string,
    { id: givenId, clock = null, ...patch }: ProgramPatchBody,
    writing: Writing,
  ): Promise<Written> {
    checkId(id, givenId);
    await this.programs.refresh();
    return this.change(id, (was) => validate(ProgramSettings, applyPatch(ProgramSettings, was, patch)), clock, writing);
  }

  async setClock(program: Program, now: number): Promise<void> {
    await this.writer.whileLocked(program, (sql, { clock }) =>
      this.repository.setClock(sql, program.key, movedOn(clock, now)),
    );
  }

  async listRevisions(program: Program, { limit, cursor }: RevisionsQuery): Promise<RevisionList> {
    return pageOf(
      await this.revisions.page(program.key, cursor, limit + 1),
      limit,
      ({ revision }) => revision,
      (revision) => ({ ...revision, at: formatInstant(revision.at) }),
    );
  }

  /** Undefined if another request has just created it. */
  private async create(id: string, state: State, { caller, ifMatch, dryRun }: Writing): Promise<Written | undefined> {
    if (!caller.permissions.includes('admin'))
      throw forbidden(`There is no program "${id}", and only the admin key may create one.`);
    checkIfMatch(ifMatch, undefined);
    if (dryRun) return { ...state, isNew: true, stored: undefined };
    const program = await this.writer.create(id, state, caller.name);
    if (!program) return undefined;
    await this.nightly.begin(program);
    // If this fails, the background rebuild does it.
    await this.store.prepare(program, AbortSignal.timeout(WARM_UP_MS)).catch(ignore);
    return { ...state, isNew: true, stored: state.settings };
  }

  /** Decides once on what this replica knows, and again, for good, on the locked row. */
  private async change(
    id: string,
    edit: (was: ProgramSettings) => ProgramSettings,
    newClock: number | null,
    { caller, ifMatch, dryRun }: Writing,
  ): Promise<Written> {
    const decide = (was: State): State => {
      checkIfMatch(ifMatch, was.settings);
      const settings = edit(was.settings);
      limitRewards(caller, was.settings, settings);
      return { settings, clock: newClock === null ? was.clock : movedOn(was.clock, newClock) };
    };
    const program = await this.programs.get(id);
    const foreseen = decide(program);
    const fixed = FIXED_WITH_MEMBERS.find(
      (field) => !isDeepStrictEqual(program.settings[field], foreseen.settings[field]),
    );
    if (fixed && (await this.store.hasMembers(program))) {
      const message = 'is fixed once a program has a member';
      throw new Problem(409, 'calendar_is_fixed', `${fixed} ${message}.`, {
        errors: [{ field: fixed, code: 'fixed', message }],
      });
    }
    if (dryRun) return { ...foreseen, isNew: false, stored: program.settings };

    const hasMembers = !changesCalendar(program.settings, foreseen.settings) || (await this.store.hasMembers(program));
    return this.writer.whileLocked(program, async (sql, was) => {
      const { settings, clock } = decide(was);
      if (clock !== null) await this.repository.setClock(sql, program.key, clock);
      const changed = changedFields(was.settings, settings);
      if (changed.length > 0) {
        const isNewEdition = await this.repository.replace(sql, program.key, settings, hasMembers);
        if (isNewEdition) await this.jobs.create(sql, program.key, { kind: 'resettle' }, 'free');
        const details = { revision: await this.revisions.add(sql, program.key, settings, caller.name), changed };
        await this.audit.record(sql, { by: caller.name, action: 'settings.changed', program, details });
      }
      return { settings, clock, isNew: false, stored: settings };
    });
  }
}

function checkId(id: string, givenId = id): void {
  if (givenId !== id)
    throw invalidRequest({
      field: 'id',
      code: 'must_equal',
      params: { value: id },
      message: 'must be the id in the path',
    });
}

function movedOn(clock: number | null, now: number): number {
  if (clock === null)
    throw new Problem(409, 'not_a_sandbox', 'Only a program created with "clock" has a clock to set.');
  if (now >= clock) return now;
  throw new Problem(409, 'clock_moves_forward_only', `The sandbox's clock is already at ${formatInstant(clock)}.`, {
    params: { now: formatInstant(clock) },
  });
}

/** Such as `makeUp.price`. A list counts as one field. */
function changedFields(was: ProgramSettings, now: ProgramSettings): string[] {
  return [...new Set(diff(was, now).map(({ path }) => path.join('.').replace(/\.\d+(\..*)?$/, '')))];
}
