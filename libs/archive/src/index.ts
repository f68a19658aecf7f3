export * from './archive.module';
export { ArchiveService, isArchiveDue } from './archive.service';
export * from './rebuild.service';
export * from './verify/verification.repository';
export { VerifyService } from './verify/verify.service';
