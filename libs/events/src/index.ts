export { EventPurger } from './event-purger';
export { EventsModule } from './events.module';
export { RedisCalm } from './timed/redis-calm';
export { guardedLookup } from './webhooks/guarded-connector';
