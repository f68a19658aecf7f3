import { createClient, DaymarkError, type Client } from '@daymark/client';
import { CommandRunner } from 'nest-commander';
import { LaunchError } from '../launch.error';
import { findEndpoint } from './endpoint';

export type Commander = Parameters<CommandRunner['setCommand']>[0];

export interface RemoteFlags {
  readonly program: string;
  readonly url?: string;
  readonly json?: boolean;
}

export interface Remote {
  readonly client: Client;
  readonly url: string;
}

const KEY_HELP = `
The admin key comes from DAYMARK_ADMIN_KEY, or else from the file admin-key in
DAYMARK_DATA_DIR (default: .daymark). Progress goes to stderr.`;

/** A command that works on a running service, with the admin key. */
export abstract class RemoteCommand<Flags extends RemoteFlags> extends CommandRunner {
  override setCommand(command: Commander): this {
    command.addHelpText('after', KEY_HELP);
    this.declare(command);
    command
      .option('--url <url>', 'the service (default: DAYMARK_URL, or else HOST and PORT)')
      .option('--json', 'print the result as JSON')
      .allowExcessArguments(false);
    return super.setCommand(command);
  }

  async run(parameters: string[]): Promise<void> {
    const flags = this.command.opts<Flags>();
    const { url, adminKey, keySource } = findEndpoint(flags.url, process.env);
    try {
      await this.perform({ client: createClient({ url, key: adminKey }), url }, flags, parameters);
    } catch (error) {
      if (!(error instanceof DaymarkError)) throw error;
      if (error.status === 401 || error.code === 'forbidden')
        throw new LaunchError(`${url} does not take the key in ${keySource} as its admin key.`);
      const isAstray = ['unreachable', 'unexpected_answer'].includes(error.code);
      throw new LaunchError(isAstray ? `${error.message} Start it, or name it with --url.` : error.message);
    }
  }

  /** Adds the command's own options and help. */
  protected abstract declare(command: Commander): void;

  protected abstract perform(remote: Remote, flags: Flags, parameters: string[]): Promise<void>;
}
