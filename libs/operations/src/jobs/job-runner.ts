import { ArchiveService } from '@daymark/archive';
import { BackgroundLoop, describeError, ignore, Problem, toProblem, Unavailable, type JobRun } from '@daymark/common';
import { Programs, type Program } from '@daymark/program';
import { parseMonth } from '@daymark/rules';
import { Injectable, Logger, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { JobRepository, type Job } from './job.repository';
import type { JobAnswer, JobRequest } from './job.schemas';

const RENEW_MS = 1000;

/** Runs jobs in the background. One that a shutdown, a crash or an outage cuts short is taken up again. */
@Injectable()
export class JobRunner implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly logger = new Logger('Jobs');
  private readonly loop = new BackgroundLoop('Jobs', RENEW_MS, () => this.tend());
  private readonly stopping = new AbortController();
  private readonly running = new Map<string, { progress: number; finished?: Promise<void> }>();

  constructor(
    private readonly programs: Programs,
    private readonly jobs: JobRepository,
    private readonly archive: ArchiveService,
  ) {}

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    this.stopping.abort();
    for (const { finished } of this.running.values()) await finished;
  }

  async start(program: Program, request: JobRequest): Promise<JobAnswer> {
    const job = await this.jobs.create(program.key, request);
    const answer = await this.get(program, job.id);
    this.launch(job);
    return answer;
  }

  async get(program: Program, id: string): Promise<JobAnswer> {
    const job = await this.jobs.find(program.key, id);
    if (!job) throw new Problem(404, 'job_not_found', 'The program has no such job.');
    return job;
  }

  private perform(program: Program, request: JobRequest, run: JobRun): Promise<object> {
    const month = request.month === undefined ? undefined : parseMonth(request.month);
    return this.archive.archiveNow(program, month, run);
  }

  private async tend(): Promise<void> {
    for (const [id, { progress }] of this.running) await this.jobs.renew(id, progress);
    for (const job of await this.jobs.claimAbandoned()) if (!this.running.has(job.id)) this.launch(job);
  }

  private launch(job: Job): void {
    const state: { progress: number; finished?: Promise<void> } = { progress: 0 };
    this.running.set(job.id, state);
    state.finished = this.run(job, { signal: this.stopping.signal, report: (progress) => (state.progress = progress) })
      .catch(ignore)
      .finally(() => this.running.delete(job.id));
  }

  private async run({ id, programKey, request }: Job, run: JobRun): Promise<void> {
    try {
      const program = (await this.programs.withKeys([programKey])).get(programKey);
      if (program) await this.jobs.finish(id, await this.perform(program, request, run));
    } catch (error) {
      if (run.signal.aborted) return;
      this.logger.warn(`The ${request.kind} job ${id} stopped: ${describeError(error)}`);
      if (error instanceof Unavailable) return;
      const { code, message } = toProblem(error);
      await this.jobs.fail(id, { code, detail: message });
    }
  }
}
