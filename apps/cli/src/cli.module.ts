import { Module } from '@nestjs/common';
import { BackupCommand, MarkCopyCommand, MarkLiveCommand, RestoreCommand } from './backup/backup.commands';
import { RollbackCommand } from './database/rollback.command';
import { DemoCommand } from './demo/demo.command';
import { ImportCommand } from './import/import.command';
import { ArchiveCommand, RebuildCommand, RepairCommand, VerifyCommand } from './jobs/job.commands';
import { ServeCommand } from './serve/serve.command';
import { SettingsCommand } from './settings/settings.commands';

@Module({
  providers: [
    ServeCommand,
    DemoCommand,
    ImportCommand,
    VerifyCommand,
    RepairCommand,
    RebuildCommand,
    ArchiveCommand,
    RollbackCommand,
    BackupCommand,
    RestoreCommand,
    MarkLiveCommand,
    MarkCopyCommand,
    ...SettingsCommand.registerWithSubCommands(),
  ],
})
export class CliModule {}
