export { AdminModule } from './admin.module';
export { StatusModule } from './status/status.module';
