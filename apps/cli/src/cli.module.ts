import { Module } from '@nestjs/common';
import { ArchiveCommand, RebuildCommand, RepairCommand, VerifyCommand } from './jobs/job.commands';
import { ServeCommand } from './serve/serve.command';

@Module({ providers: [ServeCommand, VerifyCommand, RepairCommand, RebuildCommand, ArchiveCommand] })
export class CliModule {}
