export { Cashier } from './cashier';
export { Idempotent, OnceOnly } from './idempotency';
export { keyReused, KeyedRequest, type KeyedOutcome } from './keyed-request';
export { RewardModule } from './reward.module';
export { EntryAnswer, Note, Reason } from './reward.schemas';
export { ReportAuditor } from './report/report-auditor';
export { ReportModule } from './report/report.module';
