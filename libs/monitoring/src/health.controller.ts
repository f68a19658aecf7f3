import { Readiness } from '@daymark/common';
import { Allow } from '@daymark/http';
import { Controller, Get, Res, ServiceUnavailableException } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { HealthCheck, HealthCheckService, HealthIndicatorService, type HealthIndicatorResult } from '@nestjs/terminus';
import type { FastifyReply } from 'fastify';
import { StoreProbes } from './stores/store-probes';

@ApiTags('Service')
@Controller('health')
export class HealthController {
  constructor(
    private readonly health: HealthCheckService,
    private readonly indicators: HealthIndicatorService,
    private readonly probes: StoreProbes,
    private readonly readiness: Readiness,
  ) {}

  @Get('live')
  @Allow('public', 'Tell whether the process answers. It asks no store')
  @ApiOkResponse({ description: 'The process is alive' })
  getLiveness(): { status: 'ok' } {
    return { status: 'ok' };
  }

  @Get('ready')
  @Allow('public', 'Tell whether a check-in can be accepted, and how the stores are')
  @HealthCheck()
  async getReadiness(@Res() reply: FastifyReply): Promise<void> {
    try {
      reply.send(await this.health.check([(): Promise<HealthIndicatorResult> => this.checkIns()]));
    } catch (error) {
      if (!(error instanceof ServiceUnavailableException)) throw error;
      reply.code(503).send(error.getResponse());
    }
  }

  /** A store that all replicas share must not take them all out of service while they can do without it. */
  private async checkIns(): Promise<HealthIndicatorResult> {
    const { redis, mysql } = await this.probes.states();
    const journal = this.readiness.canQueueCheckIns() ? 'up' : 'down';
    const indicator = this.indicators.check('checkIns');
    const stores = { redis, mysql, journal };
    return redis === 'up' || journal === 'up' ? indicator.up(stores) : indicator.down(stores);
  }
}
