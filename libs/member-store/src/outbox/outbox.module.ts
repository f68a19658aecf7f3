import { Module } from '@nestjs/common';
import { makeCounterProvider, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { CursorRepository } from './cursor.repository';
import { Outbox } from './outbox';
import { BACKLOG_METRIC, LAG_METRIC, OutboxLag } from './outbox-lag';
import { OutboxRepository } from './outbox.repository';
import { ROLLBACKS_METRIC, Terms, TERMS_METRIC } from './terms';

/** Both threads of a process watch the same outbox. */
const ONE_OUTBOX = { aggregator: 'max' } as const;

@Module({
  providers: [
    Outbox,
    OutboxLag,
    OutboxRepository,
    CursorRepository,
    Terms,
    makeGaugeProvider({
      name: LAG_METRIC,
      help: 'Age of the oldest change that MySQL does not hold yet',
      ...ONE_OUTBOX,
    }),
    makeGaugeProvider({ name: BACKLOG_METRIC, help: 'Changes in Redis that MySQL does not hold yet', ...ONE_OUTBOX }),
    makeCounterProvider({
      name: TERMS_METRIC,
      help: 'Times that a partition was checked after a restart or failover (continued) or found to have lost data (reset)',
      labelNames: ['verdict'],
    }),
    makeCounterProvider({
      name: ROLLBACKS_METRIC,
      help: 'Times that MySQL was found to have gone back in a partition',
    }),
  ],
  exports: [CursorRepository, Outbox, OutboxLag, OutboxRepository, Terms],
})
export class OutboxModule {}
