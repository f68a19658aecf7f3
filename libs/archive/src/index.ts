export { ArchiveModule } from './archive.module';
export { isArchiveDue } from './archive.service';
