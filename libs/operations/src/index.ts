export * from './operations.module';
export { PROGRAM_TABLES } from './programs/program-purger';
