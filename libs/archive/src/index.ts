export * from './archive.module';
export { ArchiveService } from './archive.service';
export * from './rebuild.service';
export * from './verify/verification.repository';
export { VerifyService } from './verify/verify.service';
