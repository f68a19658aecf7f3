import { writeFile } from 'node:fs/promises';
import { Command, CommandRunner, SubCommand } from 'nest-commander';
import { LaunchError } from '../launch.error';
import { RemoteCommand, type Commander, type Remote, type RemoteFlags } from '../remote/remote-command';
import { messageOf, printJson, report, shellWord } from '../report';
import { compare, printChanges } from './comparison';
import { readSettingsFile, rulesOf } from './settings-file';

const SETTINGS_DIFFER = 3;

@SubCommand({ name: 'pull', arguments: '[file]', description: "Write a program's settings to a file, or print them" })
class PullCommand extends RemoteCommand<RemoteFlags> {
  protected declare(command: Commander): void {
    command.option('--program <id>', 'the program', 'daily');
  }

  protected async perform({ client }: Remote, { program }: RemoteFlags, [file = '-']: string[]): Promise<void> {
    const json = `${JSON.stringify(rulesOf(await client.getProgram({ program })), null, 2)}\n`;
    if (file === '-') process.stdout.write(json);
    else
      await writeFile(file, json).catch((error: unknown) => {
        throw new LaunchError(`Cannot write ${file}: ${messageOf(error)}`);
      });
  }
}

@SubCommand({ name: 'diff', arguments: '<file>', description: 'Show what a push of the file would change' })
class DiffCommand extends RemoteCommand<RemoteFlags> {
  protected declare(command: Commander): void {
    command.option('--program <id>', 'the program', 'daily');
    command.addHelpText('after', `\nExit status: 0 the same, 1 failed, ${SETTINGS_DIFFER} they differ.`);
  }

  protected async perform({ client }: Remote, { program, json }: RemoteFlags, [file = '-']: string[]): Promise<void> {
    const comparison = await compare(client, program, await readSettingsFile(file));
    const { etag, changes } = comparison;
    if (json) printJson(comparison);
    else printChanges(comparison);
    if (changes.length > 0) process.exitCode = SETTINGS_DIFFER;
    if (etag === undefined) report(`There is no program "${program}". A push would create it.`);
    else if (changes.length === 0) report(`"${program}" already has these settings.`);
    else report(`To make just these changes, push with --if-match ${shellWord(etag)}`);
  }
}

interface PushFlags extends RemoteFlags {
  readonly ifMatch?: string;
}

@SubCommand({ name: 'push', arguments: '<file>', description: "Replace a program's settings with the file's" })
class PushCommand extends RemoteCommand<PushFlags> {
  protected declare(command: Commander): void {
    command
      .option('--program <id>', 'the program', 'daily')
      .option('--if-match <etag>', 'fail if the settings have changed since the diff that printed this');
  }

  protected async perform(
    { client }: Remote,
    { program, json, ifMatch }: PushFlags,
    [file = '-']: string[],
  ): Promise<void> {
    const body = await readSettingsFile(file);
    const comparison = await compare(client, program, body);
    await client.putProgram({ program, body }, { ifMatch: ifMatch ?? comparison.etag });
    if (json) printJson({ changes: comparison.changes });
    else printChanges(comparison);
    if (comparison.etag === undefined) report(`Created "${program}".`);
    else report(comparison.changes.length > 0 ? `Changed "${program}".` : `"${program}" already has these settings.`);
  }
}

@Command({
  name: 'settings',
  description: "Move a program's settings through a file",
  subCommands: [PullCommand, DiffCommand, PushCommand],
})
export class SettingsCommand extends CommandRunner {
  run(): never {
    this.command.help({ error: true });
  }
}
