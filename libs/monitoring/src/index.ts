export { MonitoringModule } from './monitoring.module';
export { StoreProbes } from './stores/store-probes';
