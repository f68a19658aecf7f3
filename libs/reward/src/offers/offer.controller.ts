import { Allow, From, MEMBER_PATH, sliceOf, type Caller } from '@daymark/http';
import { ForMember, type MemberContext } from '@daymark/program';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { BonusList, CycleList, OfferQuery } from './offer.schemas';
import { OfferService } from './offer.service';

@ApiTags('Rewards')
@Controller(MEMBER_PATH)
export class OfferController {
  constructor(private readonly offers: OfferService) {}

  @Get('cycle')
  @Allow('user:read', 'Read the reward strip that today is in, with what each position pays this member')
  @ApiOkResponse({ type: CycleList })
  async getCycle(
    @ForMember() context: MemberContext,
    @From() caller: Caller,
    @Query() { timeZone, ...page }: OfferQuery,
  ): Promise<CycleList> {
    const { steps, stale } = await this.offers.strip(context, caller.multiplier ?? 1, timeZone);
    return { ...sliceOf(steps, page), stale };
  }

  @Get('bonuses')
  @Allow('user:read', 'List the bonuses ahead, the nearest first')
  @ApiOkResponse({ type: BonusList })
  async listBonuses(
    @ForMember() context: MemberContext,
    @Query() { timeZone, ...page }: OfferQuery,
  ): Promise<BonusList> {
    const { bonuses, stale } = await this.offers.bonuses(context, timeZone);
    return { ...sliceOf(bonuses, page), stale };
  }
}
