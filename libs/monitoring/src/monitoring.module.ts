import { MemberStoreModule } from '@daymark/member-store';
import { Module } from '@nestjs/common';
import { TerminusModule } from '@nestjs/terminus';
import { PrometheusModule } from '@willsoto/nestjs-prometheus';
import { BusiestUsers } from './busiest/busiest-users';
import { BusiestUsersController } from './busiest/busiest-users.controller';
import { HealthController } from './health.controller';
import { MetricsController } from './metrics.controller';
import { StoreProbes } from './stores/store-probes';
import { StoreSampler } from './stores/store-sampler';
import { STORE_METRICS } from './stores/store.metrics';

@Module({
  imports: [
    MemberStoreModule,
    TerminusModule.forRoot({ logger: false }),
    PrometheusModule.register({ controller: MetricsController, defaultMetrics: { enabled: false } }),
  ],
  controllers: [HealthController, BusiestUsersController],
  providers: [BusiestUsers, StoreProbes, StoreSampler, ...STORE_METRICS],
  exports: [StoreProbes],
})
export class MonitoringModule {}
