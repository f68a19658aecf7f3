export { Attendance } from './attendance/attendance';
export type { Searched } from './audit/auditor';
export type { FindingsSummary } from './audit/findings';
export { MemberAudit } from './audit/member-audit';
export { cacheScript, ShardCache, type CacheShard } from './cache/shard-cache';
export {
  entriesOf,
  entryId,
  entryOf,
  latestFirst,
  plainDailyIn,
  withdrawalKey,
  type Change,
  type LedgerEntry,
  isWorthStoring,
} from './change';
export { bookingDayOf, passes, placeOf, type LedgerFilter } from './ledger-query';
export type { Reading, UsersReading } from './member-reader';
export type { LookUpNeeds } from './member-scanner';
export { MemberStore } from './member-store';
export { MemberStoreModule } from './member-store.module';
export type { Drained } from './month-end/month-drainer';
export { MonthEnd } from './month-end/month-end';
export type { MemberFilter, Versioned } from './mysql/member.repository';
export { Outbox } from './outbox/outbox';
export { OutboxLag } from './outbox/outbox-lag';
export type { Position } from './outbox/position';
export { OutageWatch } from './redis/outage-watch';
export { RedisProbe } from './redis/redis-probe';
export {
  type Alongside,
  type EntryFilter,
  type MemberState,
  type Needs,
  type Step,
  type Verdict,
  type Decided,
  ERASURE,
} from './step';
export { OnChanges, type Reaction } from './subscribers';
