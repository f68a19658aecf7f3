import { Allow } from '@daymark/http';
import { Threads } from '@daymark/tasks';
import { Controller, Get, Header } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { AggregatorRegistry, register } from 'prom-client';

@ApiTags('Service')
@Controller()
export class MetricsController {
  private readonly readAll: () => Promise<object[][]>;

  constructor(threads: Threads) {
    this.readAll = threads.onEach('read-metrics', async () => {
      const metrics = await register.getMetricsAsJSON();
      // Made for merging processes, the aggregator would leave out the start time.
      return [metrics.map((metric) => (metric.aggregator === 'omit' ? { ...metric, aggregator: 'first' } : metric))];
    });
  }

  @Get()
  @Allow('public', 'Read the metrics')
  @Header('Content-Type', register.contentType)
  @ApiOkResponse({ description: "Prometheus's text format" })
  async getMetrics(): Promise<string> {
    return AggregatorRegistry.aggregate(await this.readAll()).metrics();
  }
}
