import { groupBy } from '@daymark/common';
import { Programs, type Program } from '@daymark/program';
import { Locks, RedisAway } from '@daymark/redis';
import { Task } from '@daymark/tasks';
import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { KeyedTasks } from '../keyed-tasks';
import { Stage, stageDue } from './due-day';
import { DueDayRepository } from './due-day.repository';
import { DueMemberRepository } from './due-member.repository';
import { pointsDueThrough } from './due-points';
import { DueScanner } from './due-scanner';
import { DueSweeper } from './due-sweeper';
import { RedisCalm } from './redis-calm';

/** Someone is waiting for a sandbox's events. Other programs can be a second late. */
const POLLS_PER_FULL_POLL = 4;

/** Starts a sweep for each program that has something due, on one replica at a time. The others help with its scans. */
@Injectable()
export class DueSchedule implements BeforeApplicationShutdown {
  private readonly sweeps = new KeyedTasks<number>();
  private polls = 0;

  constructor(
    private readonly programs: Programs,
    private readonly locks: Locks,
    private readonly calm: RedisCalm,
    private readonly days: DueDayRepository,
    private readonly members: DueMemberRepository,
    private readonly sweeper: DueSweeper,
    private readonly scanner: DueScanner,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    await this.sweeps.finished();
  }

  @Task('timed-events', 'Raises the events that the passing of time brings', 250)
  async poll(stopping: AbortSignal): Promise<void> {
    const isFull = this.polls++ % POLLS_PER_FULL_POLL === 0;
    const programs = this.programs.all().filter(({ clock }) => isFull || clock !== null);
    if (programs.length > 0 && this.calm.isCalm) await this.startDue(programs, stopping);
    this.sweeps.throwIfFailing();
  }

  private async startDue(programs: readonly Program[], stopping: AbortSignal): Promise<void> {
    const days = groupBy(await this.days.of(programs.map(({ key }) => key)), ({ programKey }) => programKey);
    const firstWakes = await this.members.firstWakes();
    for (const program of programs) {
      const hasDueDay = days.get(program.key)?.some((day) => stageDue(day, program) !== Stage.none) ?? false;
      if (
        hasDueDay ||
        pointsDueThrough(program) !== null ||
        (firstWakes.get(program.key) ?? Infinity) <= program.now()
      ) {
        this.sweeps.start(program.key, stopping, () => this.sweep(program, stopping));
      }
    }
  }

  private async sweep(program: Program, stopping: AbortSignal): Promise<void> {
    try {
      await this.locks.holdIfFree(`due:${program.key}`, () => this.sweeper.sweep(program, stopping));
      await this.scanner.help(program, stopping);
    } catch (error) {
      if (error instanceof RedisAway) this.calm.noteOutage();
      throw error;
    }
  }
}
