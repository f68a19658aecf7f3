export * from './streak.module';
