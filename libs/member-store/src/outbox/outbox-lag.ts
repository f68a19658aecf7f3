import { PARTITIONS } from '@daymark/redis';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';
import { Terms } from './terms';

export const LAG_METRIC = 'outbox_lag_seconds';
export const BACKLOG_METRIC = 'outbox_backlog';

const SAMPLE_MS = 500;
const MAX_SAMPLES = 7200;

/** Measures how far MySQL is behind, from what this thread has seen. It needs neither store to answer. */
@Injectable()
export class OutboxLag {
  latest = { backlog: 0, lagSeconds: 0 };
  /** Heads that MySQL had not reached when they were seen, oldest first. */
  private samples: { readonly atMs: number; readonly heads: number[] }[] = [];

  constructor(
    private readonly terms: Terms,
    @InjectMetric(LAG_METRIC) private readonly lag: Gauge,
    @InjectMetric(BACKLOG_METRIC) private readonly backlog: Gauge,
  ) {}

  @Task('measure-outbox-lag', 'Measures how far MySQL is behind Redis', SAMPLE_MS, 'main')
  sample(): void {
    const atMs = performance.now();
    const heads = PARTITIONS.map((partition) => this.terms.seenHeadOf(partition));
    if (this.samples.length < MAX_SAMPLES) this.samples.push({ atMs, heads });
    const oldest = this.samples.findIndex((sample) => this.behind(sample.heads) > 0);
    this.samples = oldest === -1 ? [] : this.samples.slice(oldest);
    this.latest = { backlog: this.behind(heads), lagSeconds: (atMs - (this.samples[0]?.atMs ?? atMs)) / 1000 };
    this.lag.set(this.latest.lagSeconds);
    this.backlog.set(this.latest.backlog);
  }

  private behind(heads: readonly number[]): number {
    // A head above today's was lost with Redis, and will never be stored.
    const waiting = (head: number, partition: number): number =>
      Math.min(head, this.terms.seenHeadOf(partition)) - this.terms.cursorOf(partition).offset;
    return heads.reduce((sum, head, partition) => sum + Math.max(0, waiting(head, partition)), 0);
  }
}
