import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { makeCounterProvider } from '@willsoto/nestjs-prometheus';
import { EventPurger } from './event-purger';
import { ErasureRepository } from './feed/erasure.repository';
import { FeedScrubber } from './feed/feed-scrubber';
import { FeedSearch } from './feed/feed-search';
import { FeedWriter } from './feed/feed-writer';
import { FeedController } from './feed/feed.controller';
import { FeedRepository } from './feed/feed.repository';
import { FeedService } from './feed/feed.service';
import { DueDayRepository } from './timed/due-day.repository';
import { DueMemberRepository } from './timed/due-member.repository';
import { DueScanner } from './timed/due-scanner';
import { DueSchedule } from './timed/due-schedule';
import { DueStretchRepository } from './timed/due-stretch.repository';
import { DueSweeper } from './timed/due-sweeper';
import { DueTracker } from './timed/due-tracker';
import { RedisCalm } from './timed/redis-calm';
import { Waker } from './timed/waker';
import { BACKLOG_METRICS, Backlogs } from './webhooks/backlogs';
import { DeliveryRepository } from './webhooks/delivery.repository';
import { LiveCheck } from './webhooks/live-check';
import { WebhookClient } from './webhooks/webhook-client';
import { WebhookDispatcher } from './webhooks/webhook-dispatcher';
import { ATTEMPTS_METRIC, WebhookSender } from './webhooks/webhook-sender';
import { WebhookController } from './webhooks/webhook.controller';
import { WebhookRepository } from './webhooks/webhook.repository';
import { WebhookService } from './webhooks/webhook.service';

const FEED = [ErasureRepository, FeedRepository, FeedScrubber, FeedSearch, FeedService, FeedWriter];
const TIMED = [
  DueDayRepository,
  DueMemberRepository,
  DueScanner,
  DueSchedule,
  DueStretchRepository,
  DueSweeper,
  Waker,
  DueTracker,
  RedisCalm,
];
const WEBHOOKS = [
  Backlogs,
  ...BACKLOG_METRICS,
  DeliveryRepository,
  LiveCheck,
  WebhookClient,
  WebhookDispatcher,
  WebhookRepository,
  WebhookSender,
  WebhookService,
];

@Module({
  imports: [MemberStoreModule, ProgramModule],
  controllers: [FeedController, WebhookController],
  providers: [
    ...FEED,
    ...TIMED,
    ...WEBHOOKS,
    EventPurger,
    makeCounterProvider({
      name: ATTEMPTS_METRIC,
      help: 'Attempts to deliver an event, by what came of them',
      labelNames: ['result'],
    }),
  ],
  exports: [FeedSearch],
})
export class EventsModule {}
