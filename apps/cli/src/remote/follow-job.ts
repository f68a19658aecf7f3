import { setTimeout as sleep } from 'node:timers/promises';
import { DaymarkError, type Client, type Schemas } from '@daymark/client';
import { report } from '../report';
import { ProgressDisplay } from './progress-display';

export type Job = Schemas['Job'];

const POLL_MS = 250;
/** A job outlives a restart of the service, so the command waits for one. */
const PATIENCE_MS = 60_000;

/** Shows a job's progress until it ends, and returns it as it ended. */
export async function followJob(client: Client, program: string, started: Job): Promise<Job> {
  report(`Started job ${started.id} in "${program}". It goes on if you stop this command.`);
  const display = new ProgressDisplay(started.kind);
  let job = started;
  let awaySinceMs: number | undefined;
  try {
    while (job.state === 'running') {
      await sleep(POLL_MS);
      try {
        job = await client.getJob({ program, id: job.id });
        awaySinceMs = undefined;
        display.show(job.progress);
      } catch (error) {
        const isAway = error instanceof DaymarkError && error.isPassing;
        if (!isAway || performance.now() - (awaySinceMs ?? Infinity) > PATIENCE_MS) throw error;
        display.endLine();
        if (awaySinceMs === undefined) report('Daymark does not answer. Waiting for up to a minute.');
        awaySinceMs ??= performance.now();
      }
    }
    return job;
  } finally {
    display.endLine();
  }
}
