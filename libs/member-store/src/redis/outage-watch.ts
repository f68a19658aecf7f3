import { BackgroundLoop } from '@daymark/common';
import { Programs, type Program } from '@daymark/program';
import { RedisStore } from '@daymark/redis';
import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';

const PING_MS = 200;

/** Remembers what each program's clock showed when Redis last answered. */
@Injectable()
export class OutageWatch implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly loop = new BackgroundLoop('OutageWatch', PING_MS, () => this.ping());
  /** When a server last failed to answer, on the monotonic clock. */
  lastFailureAt = -Infinity;
  private instants = new Map<number, number>();

  constructor(
    private readonly redis: RedisStore,
    private readonly programs: Programs,
  ) {}

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.loop.stop();
  }

  /** Undefined if Redis has not answered since this process, or the program, began. */
  lastAnswerAt(program: Program): number | undefined {
    return this.instants.get(program.key);
  }

  private async ping(): Promise<void> {
    const instants = new Map(this.programs.all().map(({ key, now }) => [key, now()]));
    await this.redis.ping().then(
      () => (this.instants = instants),
      () => (this.lastFailureAt = performance.now()),
    );
  }
}
