export { Cashier } from './cashier';
export { Idempotent, OnceOnly } from './idempotency';
export { RewardModule } from './reward.module';
export { EntryAnswer, Reason } from './reward.schemas';
