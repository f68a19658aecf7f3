import { CommandRunner } from 'nest-commander';
import { LaunchError } from '../launch.error';
import { AdminClient } from '../remote/admin-client';
import { findEndpoint } from '../remote/endpoint';
import { followJob } from '../remote/follow-job';

const HELP = `
The admin key comes from DAYMARK_ADMIN_KEY, or else from the file admin-key in
DAYMARK_DATA_DIR (default: .daymark). Progress goes to stderr.

Exit status: 0 done, 1 failed, 3 verify found mismatches.`;

type Commander = Parameters<CommandRunner['setCommand']>[0];

interface Flags {
  readonly program: string;
  readonly month?: string;
  readonly url?: string;
  readonly json?: boolean;
}

/** Runs the job that has the command's name on a running service, and waits for its end. */
export abstract class JobCommand<Result> extends CommandRunner {
  /** What `--month` means. Null where it means nothing. */
  protected abstract readonly monthHelp: string | null;

  override setCommand(command: Commander): this {
    command.option('--program <id>', 'the program', 'daily');
    if (this.monthHelp !== null) command.option('--month <YYYY-MM>', this.monthHelp);
    command
      .option('--url <url>', 'the service (default: DAYMARK_URL, or else HOST and PORT)')
      .option('--json', 'print the finished job as JSON')
      .allowExcessArguments(false)
      .addHelpText('after', HELP);
    return super.setCommand(command);
  }

  async run(): Promise<void> {
    const { program, month, url, json } = this.command.opts<Flags>();
    if (!/^[a-z0-9][a-z0-9-]*$/.test(program))
      throw new LaunchError("--program must be a program's id, such as daily.");
    const client = new AdminClient(findEndpoint(url, process.env));
    const kind = this.command.name();
    const job = await followJob(client, program, await client.startJob(program, { kind, month }));
    if (json) process.stdout.write(`${JSON.stringify(job, null, 2)}\n`);
    if (job.error) throw new LaunchError(`The ${kind} job failed: ${job.error.detail}`);
    const result = job.result as Result;
    if (!json) process.stdout.write(`${this.describe(result).join('\n')}\n`);
    process.exitCode = this.exitCodeOf?.(result) ?? 0;
  }

  protected abstract describe(result: Result): string[];

  protected exitCodeOf?(result: Result): number;
}
