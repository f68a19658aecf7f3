import { SetMetadata } from '@nestjs/common';
import type { Place } from './threads';

export const TASK = Symbol('Task');

/** The milliseconds from the end of one run to the next, or a cron expression in UTC. */
type Schedule = number | string;

export interface Declaration {
  readonly name: string;
  readonly description: string;
  readonly schedule: Schedule;
  readonly place: Place;
}

export interface TaskState extends Omit<Declaration, 'place'> {
  readonly thread: 'main' | 'worker';
  lastRunAt: number | null;
  isFailing: boolean;
  lastError: { readonly at: number; readonly detail: string } | null;
}

/**
 * Runs a provider's method in each replica, at the start and then on its schedule, one run at a time. The method
 * gets a signal that aborts at shutdown, and returns true if more work is waiting, to run again at once.
 */
export function Task(name: string, description: string, schedule: Schedule, place: Place = 'worker'): MethodDecorator {
  return SetMetadata(TASK, { name, description, schedule, place } satisfies Declaration);
}
