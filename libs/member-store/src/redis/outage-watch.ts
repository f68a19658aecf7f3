import { Programs, type Program } from '@daymark/program';
import { RedisStore } from '@daymark/redis';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';

/** Remembers what each program's clock showed when Redis last answered. */
@Injectable()
export class OutageWatch {
  /** When a server last failed to answer, on the monotonic clock. */
  lastFailureAt = -Infinity;
  private instants = new Map<number, number>();

  constructor(
    private readonly redis: RedisStore,
    private readonly programs: Programs,
  ) {}

  /** Undefined if Redis has not answered since this process, or the program, began. */
  lastAnswerAt(program: Program): number | undefined {
    return this.instants.get(program.key);
  }

  @Task('watch-redis', 'Notes when Redis last answered', 200, 'both')
  async ping(): Promise<void> {
    const instants = new Map(this.programs.all().map(({ key, now }) => [key, now()]));
    await this.redis.ping().then(
      () => (this.instants = instants),
      () => (this.lastFailureAt = performance.now()),
    );
  }
}
