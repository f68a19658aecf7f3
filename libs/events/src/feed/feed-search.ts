import type { Program } from '@daymark/program';
import { DAY_MS, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { traceOf } from './batch';
import { ErasureRepository } from './erasure.repository';
import { eventsIn, showEvent, typeOf, type FeedEvent } from './event';
import type { EventType, EventView } from './event.schemas';
import { FeedRepository, type Search } from './feed.repository';

export const RETENTION_MS = 7 * DAY_MS;

const STEPS_PER_PAGE = 50;
const EVENTS_PER_STEP = 1000;

export interface FeedFilter {
  readonly userId?: UserId;
  readonly types?: readonly EventType[];
}

export interface Found {
  readonly events: FeedEvent[];
  /** The last number that was looked at. */
  readonly through: number;
  /** The steps ran out before the page was full or the feed had ended. */
  readonly isPartial: boolean;
}

/** Finds some of a feed's events. They are stored packed and with no index, which keeps a check-in cheap, so this scans. */
@Injectable()
export class FeedSearch {
  constructor(
    private readonly repository: FeedRepository,
    private readonly erasures: ErasureRepository,
  ) {}

  /** Up to `limit` events after a number. */
  async page(program: Program, { userId, types }: FeedFilter, number: number, limit: number): Promise<Found> {
    const since = program.now() - RETENTION_MS;
    const events: FeedEvent[] = [];
    let [through, isAtEnd] = [number, false];
    const isWanted = (event: FeedEvent): boolean =>
      event.number > number &&
      event.at >= since &&
      (userId === undefined || event.userId === userId) &&
      (types?.includes(typeOf(event)) ?? true);
    for (let steps = 0; steps < STEPS_PER_PAGE && events.length < limit && !isAtEnd; steps++) {
      const step = await this.step(program.key, through, userId, since);
      const wanted = step.batches.flatMap(eventsIn).filter(isWanted);
      events.push(...(await this.erasures.withoutErased(program.key, wanted)));
      ({ through, isAtEnd } = step);
    }
    const isPartial = !isAtEnd && events.length < limit;
    return { events: events.slice(0, limit), through: events[limit - 1]?.number ?? through, isPartial };
  }

  /** Oldest first. */
  async allOf(program: Program, userId: UserId): Promise<EventView[]> {
    const events: EventView[] = [];
    for (let through = 0; ;) {
      const found = await this.page(program, { userId }, through, EVENTS_PER_STEP);
      events.push(...found.events.map((event) => showEvent(program.key, event)));
      if (!found.isPartial && found.events.length < EVENTS_PER_STEP) return events;
      through = found.through;
    }
  }

  private async step(programKey: number, number: number, userId: UserId | undefined, since: number): Promise<Search> {
    if (userId !== undefined) return this.repository.search(programKey, number, traceOf(userId), since);
    const batches = await this.repository.after(programKey, number, EVENTS_PER_STEP, since);
    return { batches, through: batches.at(-1)?.lastNumber ?? number, isAtEnd: batches.length === 0 };
  }
}
