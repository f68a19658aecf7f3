import { Allow } from '@daymark/common';
import { Controller, Get, Res } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { PrometheusController } from '@willsoto/nestjs-prometheus';

@ApiTags('Service')
@Controller()
export class MetricsController extends PrometheusController {
  @Get()
  @Allow('public', 'Read the metrics')
  @ApiOkResponse({ description: "Prometheus's text format" })
  override index(@Res({ passthrough: true }) reply: unknown): Promise<string> {
    return super.index(reply);
  }
}
