import { ConsistencyModule } from '@daymark/consistency';
import { JobsModule } from '@daymark/jobs';
import { MemberStoreModule } from '@daymark/member-store';
import { MonitoringModule } from '@daymark/monitoring';
import { ProgramModule } from '@daymark/program';
import { SignModule } from '@daymark/sign';
import { StatsModule } from '@daymark/stats';
import { Module } from '@nestjs/common';
import { PreviewController } from './programs/preview.controller';
import { ProgramPurger } from './programs/program-purger';
import { ProgramController } from './programs/program.controller';
import { ProgramService } from './programs/program.service';
import { SettingsController } from './programs/settings.controller';
import { SettingsService } from './programs/settings.service';
import { StatusController } from './status/status.controller';

@Module({
  imports: [ConsistencyModule, JobsModule, MemberStoreModule, MonitoringModule, ProgramModule, SignModule, StatsModule],
  controllers: [PreviewController, ProgramController, SettingsController, StatusController],
  providers: [ProgramPurger, ProgramService, SettingsService],
})
export class AdminModule {}
