export * from './sign.module';
