export { BatchBody, CheckInBody } from './check-in.schemas';
export { Journal } from './journal/journal';
export { Replayer } from './journal/replayer';
export { SignModule } from './sign.module';
