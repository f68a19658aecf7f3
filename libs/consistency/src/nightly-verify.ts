import { Database } from '@daymark/database';
import { JobRepository, JobRunner } from '@daymark/jobs';
import { Programs, type Program } from '@daymark/program';
import { addDays, dayAt, later, MINUTE_MS, type Day } from '@daymark/rules';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';
import { VerificationRepository, type Verification } from './verification.repository';

export const MISMATCHES_METRIC = 'verify_mismatches';

/** The rush at the start of a day is over by then. */
const AFTER_DAY_START_MS = 120 * MINUTE_MS;
const MAX_DAYS = 31;
/** A sandbox whose days are flying by waits until they stop. */
const SANDBOX_REST_MS = 3000;
const AT_ONCE = 4;

/** The latest day whose night has come. */
function dueDayOf({ now, rules }: Program): Day {
  return addDays(dayAt(now() - AFTER_DAY_START_MS, null, rules), -1);
}

/** Starts one verify job for the days that have ended since a program's last, and shows what the latest found. */
@Injectable()
export class NightlyVerify {
  /** For each sandbox that is due: since when it has been on that day. */
  private resting = new Map<number, { readonly day: Day; readonly sinceMs: number }>();
  private running = 0;

  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly verifications: VerificationRepository,
    private readonly jobs: JobRepository,
    private readonly runner: JobRunner,
    @InjectMetric(MISMATCHES_METRIC) private readonly mismatches: Gauge,
  ) {}

  /** A new program has no earlier days to verify. */
  begin(program: Program): Promise<void> {
    return this.verifications.begin(program.key, dueDayOf(program));
  }

  @Task('nightly-verify', 'Starts a verify job for the days that have ended', 1000)
  async tick(): Promise<void> {
    const states = await this.verifications.all();
    const programs = this.programs.all();
    const real = programs.filter(({ clock }) => clock === null);
    this.mismatches.reset();
    for (const { id, key } of real) this.mismatches.set({ program: id }, states.get(key)?.mismatches ?? 0);

    for (const program of programs) if (!states.has(program.key)) await this.begin(program);
    const isDue = (program: Program): boolean => dueDayOf(program) > (states.get(program.key)?.throughDay ?? Infinity);
    const rested = this.restedAmong(programs.filter((program) => program.clock !== null && isDue(program)));
    // However many are due, a tick starts only a few.
    for (const program of [...real.filter(isDue), ...rested].slice(0, AT_ONCE - this.running)) {
      const state = states.get(program.key);
      if (state) await this.start(program, state);
    }
  }

  /** Those that have waited longest come first. */
  private restedAmong(sandboxes: readonly Program[]): Program[] {
    const nowMs = performance.now();
    this.resting = new Map(
      sandboxes.map((sandbox) => {
        const [day, known] = [dueDayOf(sandbox), this.resting.get(sandbox.key)];
        return [sandbox.key, known?.day === day ? known : { day, sinceMs: nowMs }];
      }),
    );
    const restOf = ({ key }: Program): number => nowMs - (this.resting.get(key)?.sinceMs ?? nowMs);
    return sandboxes.filter((sandbox) => restOf(sandbox) >= SANDBOX_REST_MS).sort((a, b) => restOf(b) - restOf(a));
  }

  private async start(program: Program, state: Verification): Promise<void> {
    const to = dueDayOf(program);
    const from = later(addDays(state.throughDay, 1), addDays(to, 1 - MAX_DAYS));
    const job = await this.database.transaction(async (sql) =>
      (await this.verifications.advance(sql, state, to))
        ? this.jobs.create(sql, program.key, { kind: 'verify', nightly: { from, to } }, 'held')
        : null,
    );
    if (!job) return;
    this.running++;
    void this.runner.launch(job).finally(() => this.running--);
  }
}
