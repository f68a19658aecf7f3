export { Cashier } from './cashier';
export { idempotencyKeyOf, Idempotent, OnceOnly } from './idempotency';
export { keyReused, KeyedRequest, type KeyedOutcome } from './keyed-request';
export { ReportAuditor } from './report/report-auditor';
export { ReportModule } from './report/report.module';
export { RewardModule } from './reward.module';
export { EntryAnswer, Note, Reason, Price } from './reward.schemas';
