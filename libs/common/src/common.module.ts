import { Module, type DynamicModule } from '@nestjs/common';
import { Clock } from './clock';
import { CONFIG, type Config } from './config';
import { Readiness } from './readiness';

@Module({})
export class CommonModule {
  static with(config: Config, clock: Clock): DynamicModule {
    return {
      module: CommonModule,
      global: true,
      providers: [{ provide: CONFIG, useValue: config }, { provide: Clock, useValue: clock }, Readiness],
      exports: [CONFIG, Clock, Readiness],
    };
  }
}
