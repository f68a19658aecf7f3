export { AuditLog } from './audit-log';
export { AuditModule } from './audit.module';
export { audited, type Deed, type MemberDeed } from './deed';
