import { Allow, PROGRAM_PATH } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { FeedPage, FeedQuery } from './event.schemas';
import { FeedService } from './feed.service';

@ApiTags('Events')
@Controller(`${PROGRAM_PATH}/events`)
export class FeedController {
  constructor(private readonly feed: FeedService) {}

  @Get()
  @Allow('server:read', 'Read the events of the last 7 days, oldest first')
  @ApiOkResponse({ type: FeedPage })
  listEvents(@InProgram() program: Program, @Query() query: FeedQuery): Promise<FeedPage> {
    return this.feed.list(program, query);
  }
}
