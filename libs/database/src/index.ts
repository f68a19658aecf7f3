export * from './connection-options';
export * from './database';
export * from './database.module';
export { Prisma } from './generated/client';
export * from './installation';
export * from './last-known';
export * from './values';
export * from './program-tables';
