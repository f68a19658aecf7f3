import { Chores } from '@daymark/common';
import { Allow } from '@daymark/http';
import { Controller, Get, Header } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { AggregatorRegistry, register } from 'prom-client';

@ApiTags('Service')
@Controller()
export class MetricsController {
  constructor(private readonly chores: Chores) {}

  @Get()
  @Allow('public', 'Read the metrics')
  @Header('Content-Type', register.contentType)
  @ApiOkResponse({ description: "Prometheus's text format" })
  async getMetrics(): Promise<string> {
    const [own, others] = await Promise.all([register.getMetricsAsJSON(), this.chores.metricsElsewhere()]);
    // Made for merging processes, the aggregator would leave out the start time.
    const kept = own.map((metric) => (metric.aggregator === 'omit' ? { ...metric, aggregator: 'first' } : metric));
    return AggregatorRegistry.aggregate([kept, others]).metrics();
  }
}
