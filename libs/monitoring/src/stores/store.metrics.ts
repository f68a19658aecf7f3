import type { Provider } from '@nestjs/common';
import { makeGaugeProvider } from '@willsoto/nestjs-prometheus';

export const UP_METRIC = 'store_up';
export const USED_METRIC = 'redis_used_memory_bytes';
export const MAX_METRIC = 'redis_max_memory_bytes';
export const SKEW_METRIC = 'redis_clock_skew_seconds';

export const STORE_METRICS: Provider[] = [
  makeGaugeProvider({ name: UP_METRIC, help: "1 while the store takes this replica's writes", labelNames: ['store'] }),
  makeGaugeProvider({ name: USED_METRIC, help: 'Memory that a Redis master uses', labelNames: ['server'] }),
  makeGaugeProvider({ name: MAX_METRIC, help: "A Redis master's maxmemory, or 0 for none", labelNames: ['server'] }),
  makeGaugeProvider({
    name: SKEW_METRIC,
    help: "How far this replica's clock is ahead of a Redis master's, beyond what the round trip explains",
    labelNames: ['server'],
  }),
];
