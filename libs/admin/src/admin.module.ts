import { ConsistencyModule } from '@daymark/consistency';
import { JobsModule } from '@daymark/jobs';
import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { StatsModule } from '@daymark/stats';
import { Module } from '@nestjs/common';
import { PreviewController } from './programs/preview.controller';
import { ProgramPurger } from './programs/program-purger';
import { ProgramController } from './programs/program.controller';
import { ProgramService } from './programs/program.service';

@Module({
  imports: [ConsistencyModule, JobsModule, MemberStoreModule, ProgramModule, StatsModule],
  controllers: [PreviewController, ProgramController],
  providers: [ProgramPurger, ProgramService],
})
export class AdminModule {}
