import { Clock } from '@daymark/common';
import { RedisStore } from '@daymark/redis';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import type { Redis } from 'ioredis';
import { Gauge } from 'prom-client';
import { clockSkewMs } from './clock-skew';
import { StoreProbes } from './store-probes';
import { MAX_METRIC, SKEW_METRIC, UP_METRIC, USED_METRIC } from './store.metrics';

interface Reading {
  readonly server: string;
  readonly usedBytes: number;
  readonly maxBytes: number;
  readonly skewMs: number;
}

/** Asks the stores in the background, so that a scrape never waits for one. */
@Injectable()
export class StoreSampler {
  constructor(
    private readonly probes: StoreProbes,
    private readonly redis: RedisStore,
    private readonly clock: Clock,
    @InjectMetric(UP_METRIC) private readonly up: Gauge,
    @InjectMetric(USED_METRIC) private readonly used: Gauge,
    @InjectMetric(MAX_METRIC) private readonly max: Gauge,
    @InjectMetric(SKEW_METRIC) private readonly skew: Gauge,
  ) {}

  @Task('sample-stores', "Reads the stores' health, memory and clocks for the metrics", 2000, 'main')
  async sample(): Promise<void> {
    await Promise.all([this.sampleStates(), this.sampleMasters()]);
  }

  private async sampleStates(): Promise<void> {
    for (const [store, state] of Object.entries(await this.probes.states())) {
      this.up.set({ store }, Number(state === 'up'));
    }
  }

  /** A server that is away, or no longer a master, shows no figures rather than old ones. */
  private async sampleMasters(): Promise<void> {
    const readings = await Promise.allSettled(this.redis.masters().map((master) => this.read(master)));
    for (const gauge of [this.used, this.max, this.skew]) gauge.reset();
    for (const reading of readings) {
      if (reading.status === 'rejected') continue;
      const { server, usedBytes, maxBytes, skewMs } = reading.value;
      this.used.set({ server }, usedBytes);
      this.max.set({ server }, maxBytes);
      this.skew.set({ server }, skewMs / 1000);
    }
  }

  private async read(master: Redis): Promise<Reading> {
    const info = await master.info('memory');
    const askedAt = this.clock.now();
    const [seconds, microseconds] = await master.time();
    const serverTime = Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000);
    // The socket knows the server also where Sentinel chose it.
    const { remoteAddress = '', remotePort = '' } = master.stream;
    return {
      server: `${remoteAddress}:${remotePort}`,
      usedBytes: numberIn(info, 'used_memory'),
      maxBytes: numberIn(info, 'maxmemory'),
      skewMs: clockSkewMs(askedAt, serverTime, this.clock.now()),
    };
  }
}

/** Some hosted servers leave out `maxmemory`. */
function numberIn(info: string, field: string): number {
  return Number(new RegExp(`^${field}:(\\d+)`, 'm').exec(info)?.[1] ?? 0);
}
