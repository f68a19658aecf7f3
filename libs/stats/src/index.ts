export { TopLists } from './boards/top-lists';
export { Recounter } from './recounter';
export { StatsModule } from './stats.module';
