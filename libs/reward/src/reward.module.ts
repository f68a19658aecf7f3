import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { Cashier } from './cashier';
import { ItemCounter } from './items/item-counter';
import { ItemController } from './items/item.controller';
import { OfferController } from './offers/offer.controller';
import { OfferService } from './offers/offer.service';
import { PointsBatchController } from './points-batch.controller';
import { PointsService } from './points.service';
import { ReportModule } from './report/report.module';
import { RewardController } from './reward.controller';

@Module({
  imports: [MemberStoreModule, ProgramModule, ReportModule],
  controllers: [RewardController, PointsBatchController, OfferController, ItemController],
  providers: [Cashier, PointsService, OfferService, ItemCounter],
  exports: [Cashier],
})
export class RewardModule {}
