import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { MIGRATION_TIMEOUT_MS, type MigrationFiles } from '../database/migrate';
import { LaunchError } from '../launch.error';
import { messageOf, report } from '../report';
import { stopStoreIn } from '../stores/private-store';
import { PidFile } from '../system/pid-file';
import { makePrivateFolder } from '../system/private-files';
import { lockFolder } from './folder-lock';
import { SERVER_GRACE_MS } from './server-process';

/** The data folder's layout, and the sole right to run processes in it. */
export class DataFolder {
  readonly adminKeyFile: string;
  readonly migratedFile: string;
  readonly redisDir: string;
  readonly mysqlDir: string;
  readonly server: PidFile;
  readonly migration: MigrationFiles;

  private constructor(
    readonly path: string,
    private readonly unlock: () => void,
  ) {
    this.adminKeyFile = join(path, 'admin-key');
    this.migratedFile = join(path, 'run', 'migrated');
    this.redisDir = join(path, 'redis');
    this.mysqlDir = join(path, 'mysql');
    this.server = new PidFile(join(path, 'run', 'server'));
    this.migration = {
      pidFile: new PidFile(join(path, 'run', 'migration')),
      logFile: join(path, 'run', 'migration.log'),
    };
  }

  /** Locks the folder, and ends whatever a killed launcher left running in it. */
  static async claim(path: string): Promise<DataFolder> {
    try {
      mkdirSync(path, { recursive: true, mode: 0o700 });
      makePrivateFolder(join(path, 'run'));
    } catch (error) {
      throw new LaunchError(`Cannot use ${path} as the data folder (DAYMARK_DATA_DIR): ${messageOf(error)}`);
    }
    const folder = new DataFolder(path, await lockFolder(join(path, 'run')));
    if (folder.server.pid ?? folder.migration.pidFile.pid) report('Waiting for the last run to end');
    await folder.endProcesses();
    return folder;
  }

  async release(): Promise<void> {
    await this.endProcesses();
    this.unlock();
  }

  /** The stores go last, since the others write to them to the end. A server without its launcher stops by itself. */
  private async endProcesses(): Promise<void> {
    this.server.signal('SIGCONT');
    await this.server.killAfter(SERVER_GRACE_MS);
    await this.migration.pidFile.killAfter(MIGRATION_TIMEOUT_MS);
    await Promise.all([stopStoreIn(this.redisDir), stopStoreIn(this.mysqlDir)]);
  }
}
