import type { Provider } from '@nestjs/common';
import { makeCounterProvider, makeGaugeProvider } from '@willsoto/nestjs-prometheus';

export const DEPTH_METRIC = 'journal_depth';
export const BYTES_METRIC = 'journal_bytes';
export const WRITABLE_METRIC = 'journal_writable';
export const REPLAYED_METRIC = 'journal_replayed_total';

export const JOURNAL_METRICS: Provider[] = [
  makeGaugeProvider({ name: DEPTH_METRIC, help: 'Check-ins in the journal that MySQL is not known to hold' }),
  makeGaugeProvider({ name: BYTES_METRIC, help: 'Size of the journal' }),
  makeGaugeProvider({
    name: WRITABLE_METRIC,
    help: '1 while the journal can take a check-in, 0 while it or its disk is full',
  }),
  makeCounterProvider({
    name: REPLAYED_METRIC,
    help: 'Journal entries replayed, by result: applied, known, buried (undone or erased), merged (passed on), blocked, or torn',
    labelNames: ['result'],
  }),
];
