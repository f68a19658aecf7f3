export { ConsistencyModule } from './consistency.module';
export { NightlyVerify } from './nightly-verify';
export { VerificationRepository } from './verification.repository';
