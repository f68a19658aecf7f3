export { Cashier } from './cashier';
export { Idempotent, OnceOnly } from './idempotency';
export { RewardModule } from './reward.module';
export { EntryAnswer, Note, Reason } from './reward.schemas';
