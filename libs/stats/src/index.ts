export { BoardRecounter } from './boards/board-recounter';
export { TopLists } from './boards/top-lists';
export * from './stats.module';
