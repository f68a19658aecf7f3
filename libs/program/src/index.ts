export { changesCalendar, historyAfter } from './calendar-history';
export * from './in-program';
export * from './program';
export * from './program.module';
export * from './program.repository';
export * from './programs';
export { toRuleBook } from './rule-book';
export * from './settings';
