export { clusterOptions, masterOptions } from './client-options';
export * from './key-prefix';
export * from './locks';
export * from './partitions';
export * from './redis-store';
export * from './redis.module';
export * from './script';
export * from './survey';
