export * from './archive.module';
export { ArchiveService } from './archive.service';
export * from './rebuild.service';
