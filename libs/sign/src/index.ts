export { Replayer } from './journal/replayer';
export * from './sign.module';
