import { describeError, ignore, Unavailable, type JobRun } from '@daymark/common';
import { Problem, toProblem } from '@daymark/http';
import { Programs } from '@daymark/program';
import { Task, Tasks } from '@daymark/tasks';
import { Injectable, Logger, type BeforeApplicationShutdown } from '@nestjs/common';
import { JobFailure } from './job-failure';
import { JobKinds } from './job-kinds';
import { JobRepository, type Job } from './job.repository';

interface Running {
  readonly stop: AbortController;
  progress: number;
  finished?: Promise<void>;
}

/** Runs jobs in the background. One that a shutdown, a crash or an outage cuts short is taken up again. */
@Injectable()
export class JobRunner implements BeforeApplicationShutdown {
  private readonly logger = new Logger('Jobs');
  private readonly running = new Map<string, Running>();

  constructor(
    private readonly tasks: Tasks,
    private readonly programs: Programs,
    private readonly jobs: JobRepository,
    private readonly kinds: JobKinds,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    for (const { finished } of this.running.values()) await finished;
  }

  /** Runs a job that this process has just leased. Resolves when it is no longer running here. */
  launch(job: Job): Promise<void> {
    if (this.tasks.stopping.aborted) return Promise.resolve();
    const state: Running = { stop: new AbortController(), progress: 0 };
    this.running.set(job.id, state);
    const signal = AbortSignal.any([state.stop.signal, this.tasks.stopping]);
    const run = { signal, report: (progress: number) => (state.progress = progress) };
    return (state.finished = this.run(job, run)
      .catch(ignore)
      .finally(() => this.running.delete(job.id)));
  }

  @Task('run-jobs', 'Takes up waiting jobs, and renews the leases of running ones', 250)
  async tend(): Promise<void> {
    for (const [id, { progress, stop }] of this.running) {
      // Its program was removed, or another process has finished it.
      if (!(await this.jobs.renew(id, progress))) stop.abort();
    }
    for (const job of await this.jobs.claimFree()) if (!this.running.has(job.id)) void this.launch(job);
  }

  private async run({ id, programKey, request }: Job, run: JobRun): Promise<void> {
    try {
      // The caller may have moved a sandbox's clock a moment ago.
      await this.programs.refresh();
      const program = this.programs.all().find(({ key }) => key === programKey);
      if (program) await this.jobs.finish(id, await this.kinds.perform(program, request, run));
    } catch (error) {
      if (run.signal.aborted) return;
      // A problem quotes the caller's data, such as a file's cells, which belongs in the job and not in the log.
      const cause = error instanceof Problem ? error.code : describeError(error);
      this.logger.warn(`The ${request.kind} job ${id} stopped: ${cause}`);
      if (error instanceof Unavailable) return;
      const { code, message, extras } = toProblem(error);
      const particulars = error instanceof JobFailure && error.particulars;
      await this.jobs.fail(id, { code, params: extras.params, detail: message, ...particulars });
    }
  }
}
