import type { Schemas } from '@daymark/client';
import { LaunchError } from '../launch.error';
import { followJob } from '../remote/follow-job';
import { RemoteCommand, type Commander, type Remote, type RemoteFlags } from '../remote/remote-command';
import { printJson } from '../report';

interface Flags extends RemoteFlags {
  readonly month?: string;
}

/** Runs the job that has the command's name on a running service, and waits for its end. */
export abstract class JobCommand<Result> extends RemoteCommand<Flags> {
  /** What `--month` means. Null where it means nothing. */
  protected abstract readonly monthHelp: string | null;

  protected declare(command: Commander): void {
    command.option('--program <id>', 'the program', 'daily');
    if (this.monthHelp !== null) command.option('--month <YYYY-MM>', this.monthHelp);
    command.addHelpText('after', '\nExit status: 0 done, 1 failed, 3 verify found mismatches.');
  }

  protected async perform({ client }: Remote, { program, month, json }: Flags): Promise<void> {
    const kind = this.command.name() as Schemas['JobBody']['kind'];
    const job = await followJob(client, program, await client.startJob({ program, body: { kind, month } }));

    if (json) printJson(job);
    if (job.error) throw new LaunchError(`The ${kind} job failed: ${job.error.detail}`);
    const result = job.result as Result;
    if (!json) process.stdout.write(`${this.describe(result).join('\n')}\n`);
    process.exitCode = this.exitCodeOf?.(result) ?? 0;
  }

  protected abstract describe(result: Result): string[];

  protected exitCodeOf?(result: Result): number;
}
