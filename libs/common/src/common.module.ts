import { Module, type DynamicModule } from '@nestjs/common';
import { Chores } from './chores';
import { Clock } from './clock';
import { CONFIG, type Config } from './config';
import { Readiness } from './readiness';

@Module({})
export class CommonModule {
  static with(config: Config, clock: Clock, chores: Chores): DynamicModule {
    return {
      module: CommonModule,
      global: true,
      providers: [
        { provide: CONFIG, useValue: config },
        { provide: Clock, useValue: clock },
        { provide: Chores, useValue: chores },
        Readiness,
      ],
      exports: [CONFIG, Chores, Clock, Readiness],
    };
  }
}
