export * from './outbox';
export { OutboxLag } from './outbox-lag';
export * from './outbox.module';
export { OutboxRepository, partitionScript } from './outbox.repository';
export * from './position';
export { Terms } from './terms';
