export * from './events.module';
export { EventPurger } from './event-purger';
export { DueMemberRepository } from './timed/due-member.repository';
export { RedisCalm } from './timed/redis-calm';
export { guardedLookup } from './webhooks/guarded-connector';
