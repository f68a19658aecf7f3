export { Journal } from './journal/journal';
export { Replayer } from './journal/replayer';
export * from './sign.module';
