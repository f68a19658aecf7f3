import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { RewardModule } from '@daymark/reward';
import { Module } from '@nestjs/common';
import { AmendmentController } from './amendment.controller';
import { BlockController } from './block.controller';
import { BlockService } from './block.service';
import { CHECK_IN_METRICS, CheckInMetrics } from './check-in.metrics';
import { CheckInService } from './check-in.service';
import { Journal } from './journal/journal';
import { JournalKeeper } from './journal/journal-keeper';
import { JOURNAL_METRICS } from './journal/journal.metrics';
import { Replayer } from './journal/replayer';
import { SharedQueue } from './journal/shared-queue';
import { QuickLookUp } from './quick-look-up';
import { SignController } from './sign.controller';
import { UndoService } from './undo.service';

@Module({
  imports: [MemberStoreModule, ProgramModule, RewardModule],
  controllers: [SignController, AmendmentController, BlockController],
  providers: [
    UndoService,
    BlockService,
    QuickLookUp,
    CheckInService,
    CheckInMetrics,
    Journal,
    JournalKeeper,
    Replayer,
    SharedQueue,
    ...CHECK_IN_METRICS,
    ...JOURNAL_METRICS,
  ],
  exports: [Journal],
})
export class SignModule {}
