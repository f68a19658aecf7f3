import { performance } from 'node:perf_hooks';
import { Injectable } from '@nestjs/common';
import { Task } from './task';
import { Threads } from './threads';

/** Tells bulk work on the worker how much room requests need. */
@Injectable()
export class LoadWatch {
  private last = performance.eventLoopUtilization();

  constructor(private readonly threads: Threads) {}

  @Task('watch-load', 'Measures how busy requests keep the replica', 250, 'main')
  measure(): void {
    const now = performance.eventLoopUtilization();
    this.threads.requestLoad = performance.eventLoopUtilization(now, this.last).utilization || 0;
    this.last = now;
  }
}
