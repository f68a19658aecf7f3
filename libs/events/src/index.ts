export { EventPurger } from './event-purger';
export { EventsModule } from './events.module';
export { EventView } from './feed/event.schemas';
export { FeedSearch } from './feed/feed-search';
export { RedisCalm } from './timed/redis-calm';
export { guardedLookup } from './webhooks/guarded-connector';
