import { readSettings } from '@daymark/common';
import { Command, CommandRunner } from 'nest-commander';
import { LaunchError } from '../launch.error';
import { DataFolder } from '../serve/data-folder';
import { migrate } from './migrate';
import { withDatabase } from './reach';
import { rollbackStatements } from './rollback';
import { findRunningReplica } from './running-replicas';

const HELP = `
Without this command, Daymark brings a restored database up to date from Redis.
Stop every replica, restore the backup, run this, and start the replicas.

Exit status: 0 done, 1 failed.`;

@Command({
  name: 'rollback',
  description: 'Go back to the restored database in DATABASE_URL on purpose, and drop all that Redis has had since',
})
export class RollbackCommand extends CommandRunner {
  override setCommand(command: Parameters<CommandRunner['setCommand']>[0]): this {
    command.allowExcessArguments(false).addHelpText('after', HELP);
    return super.setCommand(command);
  }

  async run(): Promise<void> {
    const { DATABASE_URL: url, DAYMARK_DATA_DIR: dataDir } = readSettings(process.env);
    if (url === undefined) {
      throw new LaunchError(
        'Set DATABASE_URL to the restored database. With private stores, restore into an empty data folder instead.',
      );
    }
    const folder = await DataFolder.claim(dataDir);
    try {
      await migrate(url, folder.migration);
      await withDatabase(url, async (connection) => {
        const user = await findRunningReplica(connection);
        if (user) throw new LaunchError(`The database is in use by ${user}. Stop every replica before the restore.`);
        await connection.beginTransaction();
        for (const statement of rollbackStatements(Date.now())) await connection.query(statement);
        await connection.commit();
      });
    } finally {
      await folder.release();
    }
    process.stdout.write('The database now counts over Redis, which is rebuilt from it at the next start.\n');
  }
}
