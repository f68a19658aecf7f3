export { StreakModule } from './streak.module';
