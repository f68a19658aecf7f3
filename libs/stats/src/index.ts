export { TopLists } from './boards/top-lists';
export { Recounter } from './recount/recounter';
export * from './stats.module';
