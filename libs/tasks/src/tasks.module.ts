import { Module, type DynamicModule } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { ScheduleModule } from '@nestjs/schedule';
import { makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { LoadWatch } from './load-watch';
import { FAILING_METRIC, LAST_ERROR_METRIC, LAST_RUN_METRIC, Tasks } from './tasks';
import { Threads } from './threads';

const METRICS = Object.entries({
  [LAST_RUN_METRIC]: "When a task's last run ended",
  [LAST_ERROR_METRIC]: 'When a task last failed, or 0',
  [FAILING_METRIC]: "1 if a task's last run failed",
}).map(([name, help]) => makeGaugeProvider({ name, help, labelNames: ['task', 'thread'] }));

@Module({
  imports: [DiscoveryModule, ScheduleModule.forRoot()],
  providers: [Tasks, LoadWatch, ...METRICS],
  exports: [Tasks],
})
export class TasksModule {
  static on(threads: Threads): DynamicModule {
    const providers = [{ provide: Threads, useValue: threads }];
    return { module: TasksModule, global: true, providers, exports: [Threads] };
  }
}
