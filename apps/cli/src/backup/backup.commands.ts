import { resolve } from 'node:path';
import { readSettings, type Settings } from '@daymark/common';
import type { Connection } from 'mariadb';
import { Command, CommandRunner } from 'nest-commander';
import { withDatabase } from '../database/reach';
import { LaunchError } from '../launch.error';
import type { Commander } from '../remote/remote-command';
import { printJson, report } from '../report';
import { runStoppable } from '../system/stoppable';
import { backUp } from './back-up';
import { markCopy, markLive, requireInstallation } from './copy-mark';
import { withOwnDatabase } from './own-database';
import { restore } from './restore';

const IN_DOUBT = 3;
const HELP = `
Give it the variables that the service has: DATABASE_URL and REDIS_URL for your
own servers, and DAYMARK_DATA_DIR (default: .daymark).`;
const AS_A_COPY = "It sends no webhook, and cannot use the original's Redis keys.";

interface Outcome {
  readonly json: object;
  readonly text: string;
}

/** A command that works on the database itself, and needs no running service. */
abstract class DatabaseCommand extends CommandRunner {
  override setCommand(command: Commander): this {
    command.option('--json', 'print the result as JSON').allowExcessArguments(false).addHelpText('after', HELP);
    return super.setCommand(command);
  }

  async run([file = '']: string[]): Promise<void> {
    const isDone = await runStoppable(async (stop) => {
      const { json, text } = await this.perform(readSettings(process.env), stop, resolve(file));
      if (this.command.opts<{ json?: boolean }>().json) printJson(json);
      else process.stdout.write(`${text}\n`);
    });
    if (!isDone) throw new LaunchError('Stopped before the end.');
  }

  protected abstract perform(settings: Settings, stop: AbortSignal, file: string): Promise<Outcome>;
}

@Command({ name: 'backup', arguments: '<file>', description: 'Write a backup, also while the service is running' })
export class BackupCommand extends DatabaseCommand {
  protected async perform(settings: Settings, stop: AbortSignal, file: string): Promise<Outcome> {
    const backup = await backUp(settings, file, stop);
    if (backup.doubt !== null) {
      report(`The backup is whole, but may lack check-ins that MySQL does not have yet: ${backup.doubt}.`);
      process.exitCode = IN_DOUBT;
    }
    return { json: backup, text: `Wrote ${file} (${backup.bytes} bytes).` };
  }
}

@Command({ name: 'restore', arguments: '<file>', description: 'Fill an empty data folder or database from a backup' })
export class RestoreCommand extends DatabaseCommand {
  protected async perform(settings: Settings, stop: AbortSignal, file: string): Promise<Outcome> {
    const { takenAt } = await restore(settings, file, stop);
    return {
      json: { file, takenAt, isLive: false },
      text: `Restored the backup of ${takenAt} as a copy. ${AS_A_COPY}\nIf it replaces the original, run: daymark mark-live`,
    };
  }
}

@Command({ name: 'mark-live', description: 'Let a copy replace the original: it sends webhooks from now on' })
export class MarkLiveCommand extends DatabaseCommand {
  protected async perform(settings: Settings, stop: AbortSignal): Promise<Outcome> {
    await mark(settings, stop, markLive);
    return { json: { isLive: true }, text: 'This database is the live one, and sends its webhooks.' };
  }
}

@Command({ name: 'mark-copy', description: 'Mark a database that was copied by other means, as restore does' })
export class MarkCopyCommand extends DatabaseCommand {
  protected async perform(settings: Settings, stop: AbortSignal): Promise<Outcome> {
    await mark(settings, stop, markCopy);
    return { json: { isLive: false }, text: `This database is a copy. ${AS_A_COPY}` };
  }
}

function mark(settings: Settings, stop: AbortSignal, how: (connection: Connection) => Promise<void>): Promise<void> {
  return withOwnDatabase(settings, stop, (databaseUrl) =>
    withDatabase(databaseUrl, async (connection) => {
      await requireInstallation(connection);
      await how(connection);
    }),
  );
}
