import { BackgroundLoop, describeError, ignore, Problem, toProblem, Unavailable, type JobRun } from '@daymark/common';
import { Programs } from '@daymark/program';
import { Injectable, Logger, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { JobKinds } from './job-kinds';
import { JobRepository, type Job } from './job.repository';

const RENEW_MS = 1000;

interface Running {
  readonly stop: AbortController;
  progress: number;
  finished?: Promise<void>;
}

/** Runs jobs in the background. One that a shutdown, a crash or an outage cuts short is taken up again. */
@Injectable()
export class JobRunner implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly logger = new Logger('Jobs');
  private readonly loop = new BackgroundLoop('Jobs', RENEW_MS, () => this.tend());
  private readonly running = new Map<string, Running>();
  private isStopping = false;

  constructor(
    private readonly programs: Programs,
    private readonly jobs: JobRepository,
    private readonly kinds: JobKinds,
  ) {}

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.isStopping = true;
    await this.loop.stop();
    for (const { stop } of this.running.values()) stop.abort();
    for (const { finished } of this.running.values()) await finished;
  }

  /** Runs a job that this process has just created or claimed. Resolves when it is no longer running here. */
  launch(job: Job): Promise<void> {
    if (this.isStopping) return Promise.resolve();
    const state: Running = { stop: new AbortController(), progress: 0 };
    this.running.set(job.id, state);
    const run = { signal: state.stop.signal, report: (progress: number) => (state.progress = progress) };
    return (state.finished = this.run(job, run)
      .catch(ignore)
      .finally(() => this.running.delete(job.id)));
  }

  private async tend(): Promise<void> {
    for (const [id, { progress, stop }] of this.running) {
      // Its program was removed, or another process has finished it.
      if (!(await this.jobs.renew(id, progress))) stop.abort();
    }
    for (const job of await this.jobs.claimAbandoned()) if (!this.running.has(job.id)) void this.launch(job);
  }

  private async run({ id, programKey, request }: Job, run: JobRun): Promise<void> {
    try {
      const program = (await this.programs.withKeys([programKey])).get(programKey);
      if (program) await this.jobs.finish(id, await this.kinds.perform(program, request, run));
    } catch (error) {
      if (run.signal.aborted) return;
      // A problem quotes the caller's data, such as a file's cells, which belongs in the job and not in the log.
      const cause = error instanceof Problem ? error.code : describeError(error);
      this.logger.warn(`The ${request.kind} job ${id} stopped: ${cause}`);
      if (error instanceof Unavailable) return;
      const { code, message } = toProblem(error);
      await this.jobs.fail(id, { code, detail: message });
    }
  }
}
