import { MemberModule } from '@daymark/member';
import { OutboxModule } from '@daymark/outbox';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { BloomFilter } from './campaigns/bloom-filter';
import { CampaignController } from './campaigns/campaign.controller';
import { CampaignRepository } from './campaigns/campaign.repository';
import { Participation } from './campaigns/participation';
import { PinnedTransaction } from './pinned-transaction';
import { ReachController } from './reach/reach.controller';
import { ReachService } from './reach/reach.service';
import { ListCopies } from './read/list-copies';
import { ReadMarkController } from './read/read-mark.controller';
import { ReadMarkRepository } from './read/read-mark.repository';
import { ReadMarks } from './read/read-marks';
import { UserMarks } from './user-marks';

@Module({
  imports: [MemberModule, OutboxModule, ProgramModule],
  controllers: [CampaignController, ReachController, ReadMarkController],
  providers: [
    BloomFilter,
    CampaignRepository,
    ListCopies,
    Participation,
    PinnedTransaction,
    ReachService,
    ReadMarkRepository,
    ReadMarks,
    UserMarks,
  ],
  exports: [UserMarks],
})
export class MarksModule {}
