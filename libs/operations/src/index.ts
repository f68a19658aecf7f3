export * from './operations.module';
export { PROGRAM_TABLES } from './programs/program-purger';
export { JobPurger } from './jobs/job-purger';
export * from './status/status.module';
