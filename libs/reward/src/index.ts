export * from './reward.module';
