import { hotSeries } from '@daymark/common';
import { toProblem } from '@daymark/http';
import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeCounterProvider, makeHistogramProvider } from '@willsoto/nestjs-prometheus';
import { Counter, Histogram } from 'prom-client';

const OPERATIONS = 'sign_operation_total';
const FAILURES = 'sign_failed_total';
const DURATION = 'sign_duration_seconds';
const RESULTS = ['checked_in', 'already_checked_in', 'queued', 'refused', 'failed'] as const;
type Result = (typeof RESULTS)[number];

export const CHECK_IN_METRICS: Provider[] = [
  makeCounterProvider({ name: OPERATIONS, help: 'Check-ins, by result', labelNames: ['result'] }),
  makeCounterProvider({ name: FAILURES, help: 'Check-ins that were neither recorded, queued nor refused by a rule' }),
  makeHistogramProvider({
    name: DURATION,
    help: 'Time from accepting a check-in to its result',
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5],
  }),
];

@Injectable()
export class CheckInMetrics {
  private readonly results: Record<Result, { count: number }>;

  constructor(
    @InjectMetric(OPERATIONS) operations: Counter,
    @InjectMetric(FAILURES) private readonly failures: Counter,
    @InjectMetric(DURATION) private readonly duration: Histogram,
  ) {
    const series = RESULTS.map((result) => [result, hotSeries(operations, { result })]);
    this.results = Object.fromEntries(series) as CheckInMetrics['results'];
  }

  count(result: Result, startedAt: number): void {
    this.results[result].count++;
    this.duration.observe((performance.now() - startedAt) / 1000);
  }

  countError(error: unknown, startedAt: number): void {
    const hasFailed = toProblem(error).status >= 500;
    if (hasFailed) this.failures.inc();
    this.count(hasFailed ? 'failed' : 'refused', startedAt);
  }
}
