import { BackgroundLoop, describeError } from '@daymark/common';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { SchedulerRegistry } from '@nestjs/schedule';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { CronJob } from 'cron';
import { Gauge } from 'prom-client';
import { methodsMarked } from './marked-methods';
import { TASK, type Declaration, type TaskState } from './task';
import { Threads } from './threads';

export const LAST_RUN_METRIC = 'task_last_run_timestamp_seconds';
export const LAST_ERROR_METRIC = 'task_last_error_timestamp_seconds';
export const FAILING_METRIC = 'task_failing';

const MAX_ERROR_LENGTH = 500;

type Run = (stopping: AbortSignal) => unknown;

/** The one list of background work. It finds the methods with `@Task`, and runs those that belong on this thread. */
@Injectable()
export class Tasks implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly shutdown = new AbortController();
  readonly stopping = this.shutdown.signal;
  /** The tasks of both threads. */
  readonly list: () => Promise<TaskState[]>;
  /** Nest's first step of a shutdown, so no task is running during the others. */
  readonly onModuleDestroy: () => Promise<unknown>;
  private readonly loops = new Map<string, BackgroundLoop>();
  private readonly states: TaskState[] = [];

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly scheduler: SchedulerRegistry,
    private readonly threads: Threads,
    @InjectMetric(LAST_RUN_METRIC) private readonly lastRun: Gauge,
    @InjectMetric(LAST_ERROR_METRIC) private readonly lastError: Gauge,
    @InjectMetric(FAILING_METRIC) private readonly failing: Gauge,
  ) {
    this.list = threads.onEach('list-tasks', () => this.states);
    this.onModuleDestroy = threads.onEach('stop-tasks', () => {
      this.shutdown.abort();
      return Promise.all([...this.loops.values()].map((loop) => loop.stop()));
    });
  }

  onApplicationBootstrap(): void {
    const all = methodsMarked(this.discovery, TASK) as [Run, Declaration][];
    for (const [run, { place, ...task }] of all) {
      if (all.filter(([, { name }]) => name === task.name).length > 1) throw new Error(`Two tasks are "${task.name}"`);
      if (this.threads.runs(place)) this.add(run, task);
    }
    for (const loop of this.loops.values()) loop.start();
  }

  /** Spares a task its wait, if it runs on this thread. */
  wake(name: string): void {
    this.loops.get(name)?.wake();
  }

  private add(run: Run, task: Omit<Declaration, 'place'>): void {
    const { name, schedule } = task;
    const thread = this.threads.runs('main') ? 'main' : 'worker';
    const state: TaskState = { ...task, thread, lastRunAt: null, isFailing: false, lastError: null };
    this.states.push(state);
    const pauseMs = typeof schedule === 'number' ? schedule : null;
    this.loops.set(name, new BackgroundLoop(name, pauseMs, (stopping) => this.record(state, () => run(stopping))));
    if (typeof schedule === 'number') return;
    const onTick = (): void => this.wake(name);
    this.scheduler.addCronJob(name, CronJob.from({ cronTime: schedule, timeZone: 'UTC', onTick, start: true }));
  }

  private async record(state: TaskState, run: () => unknown): Promise<unknown> {
    const labels = { task: state.name, thread: state.thread };
    try {
      const hasMore = await run();
      state.isFailing = false;
      return hasMore;
    } catch (error) {
      state.isFailing = true;
      state.lastError = { at: Date.now(), detail: describeError(error).slice(0, MAX_ERROR_LENGTH) };
      throw error;
    } finally {
      state.lastRunAt = Date.now();
      this.lastRun.set(labels, state.lastRunAt / 1000);
      this.lastError.set(labels, (state.lastError?.at ?? 0) / 1000);
      this.failing.set(labels, Number(state.isFailing));
    }
  }
}
