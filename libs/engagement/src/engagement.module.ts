import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { BloomFilter } from './campaigns/bloom-filter';
import { CampaignController } from './campaigns/campaign.controller';
import { CampaignRepository } from './campaigns/campaign.repository';
import { Participation } from './campaigns/participation';
import { ReachController } from './reach/reach.controller';
import { ReachService } from './reach/reach.service';
import { ListCopies } from './read-marks/list-copies';
import { ReadMarkController } from './read-marks/read-mark.controller';
import { ReadMarkRepository } from './read-marks/read-mark.repository';
import { ReadMarks } from './read-marks/read-marks';
import { UserEngagement } from './user-engagement';

@Module({
  imports: [MemberStoreModule, ProgramModule],
  controllers: [CampaignController, ReachController, ReadMarkController],
  providers: [
    BloomFilter,
    CampaignRepository,
    ListCopies,
    Participation,
    ReachService,
    ReadMarkRepository,
    ReadMarks,
    UserEngagement,
  ],
  exports: [UserEngagement],
})
export class EngagementModule {}
