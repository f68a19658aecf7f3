export * from './cashier';
export * from './idempotency';
export * from './reward.module';
export { EntryAnswer, Reason } from './reward.schemas';
