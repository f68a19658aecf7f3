import { BackgroundLoop, Chores, groupBy } from '@daymark/common';
import { Programs, type Program } from '@daymark/program';
import { Locks, RedisAway } from '@daymark/redis';
import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { KeyedTasks } from '../keyed-tasks';
import { Stage, stageDue } from './due-day';
import { DueDayRepository } from './due-day.repository';
import { DueMemberRepository } from './due-member.repository';
import { DueSweeper } from './due-sweeper';
import { RedisCalm } from './redis-calm';

const POLL_MS = 250;
/** Someone is waiting for a sandbox's events. Other programs can be a second late. */
const POLLS_PER_FULL_POLL = 4;

/** Starts a sweep for each program that has something due, on one replica at a time. */
@Injectable()
export class DueSchedule implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly loop = new BackgroundLoop('TimedEvents', POLL_MS, (stopping) => this.poll(stopping));
  private readonly sweeps = new KeyedTasks<number>('TimedEvents');
  private polls = 0;

  constructor(
    private readonly chores: Chores,
    private readonly programs: Programs,
    private readonly locks: Locks,
    private readonly calm: RedisCalm,
    private readonly days: DueDayRepository,
    private readonly members: DueMemberRepository,
    private readonly sweeper: DueSweeper,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.start(this.loop);
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    await this.sweeps.finished();
  }

  private async poll(stopping: AbortSignal): Promise<void> {
    const isFull = this.polls++ % POLLS_PER_FULL_POLL === 0;
    const programs = this.programs.all().filter(({ clock }) => isFull || clock !== null);
    if (programs.length === 0 || !this.calm.isCalm) return;

    const days = groupBy(await this.days.of(programs.map(({ key }) => key)), ({ programKey }) => programKey);
    const firstWakes = await this.members.firstWakes();
    for (const program of programs) {
      const hasDueDay = days.get(program.key)?.some((day) => stageDue(day, program) !== Stage.none) ?? false;
      if (hasDueDay || (firstWakes.get(program.key) ?? Infinity) <= program.now()) {
        this.sweeps.start(program.key, stopping, () => this.sweep(program, stopping));
      }
    }
  }

  private async sweep(program: Program, stopping: AbortSignal): Promise<void> {
    try {
      await this.locks.holdIfFree(`due:${program.key}`, () => this.sweeper.sweep(program, stopping));
    } catch (error) {
      if (error instanceof RedisAway) this.calm.noteOutage();
      throw error;
    }
  }
}
