import { Allow, Readiness, Unavailable, within } from '@daymark/common';
import { Database } from '@daymark/database';
import { RedisStore } from '@daymark/redis';
import { Controller, Get, Res, ServiceUnavailableException } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { HealthCheck, HealthCheckService, HealthIndicatorService, type HealthIndicatorResult } from '@nestjs/terminus';
import type { FastifyReply } from 'fastify';

/** Below the second that Kubernetes gives a probe by default. */
const PROBE_TIMEOUT_MS = 700;

@ApiTags('Service')
@Controller('health')
export class HealthController {
  constructor(
    private readonly health: HealthCheckService,
    private readonly indicators: HealthIndicatorService,
    private readonly redis: RedisStore,
    private readonly database: Database,
    private readonly readiness: Readiness,
  ) {}

  @Get('live')
  @Allow('public', 'Tell whether the process answers. It asks no store')
  @ApiOkResponse({ description: 'The process is alive' })
  live(): { status: 'ok' } {
    return { status: 'ok' };
  }

  @Get('ready')
  @Allow('public', 'Tell whether a check-in can be accepted, and how the stores are')
  @HealthCheck()
  async ready(@Res() reply: FastifyReply): Promise<void> {
    try {
      reply.send(await this.health.check([(): Promise<HealthIndicatorResult> => this.checkIns()]));
    } catch (error) {
      if (!(error instanceof ServiceUnavailableException)) throw error;
      reply.code(503).send(error.getResponse());
    }
  }

  /** A store that all replicas share must not take them all out of service while they can do without it. */
  private async checkIns(): Promise<HealthIndicatorResult> {
    const [redis, mysql] = await Promise.all([
      probe(this.redis.ping()),
      probe(this.database.use((sql) => sql.$queryRaw`SELECT 1`)),
    ]);
    const journal = this.readiness.canQueueCheckIns() ? 'up' : 'down';
    const indicator = this.indicators.check('checkIns');
    const stores = { redis, mysql, journal };
    return redis === 'up' || journal === 'up' ? indicator.up(stores) : indicator.down(stores);
  }
}

function probe(question: Promise<unknown>): Promise<'up' | 'down'> {
  return within(PROBE_TIMEOUT_MS, question, () => new Unavailable()).then(
    () => 'up',
    () => 'down',
  );
}
