export { TopLists } from './boards/top-lists';
export * from './stats.module';
