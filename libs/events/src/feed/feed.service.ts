import { invalidRequest, Problem, toCursor } from '@daymark/http';
import type { Program } from '@daymark/program';
import { Injectable } from '@nestjs/common';
import { ErasureRepository } from './erasure.repository';
import { eventId, eventsIn, numberInEventId, showEvent, type FeedEvent } from './event';
import type { FeedPage, FeedQuery } from './event.schemas';
import { FeedSearch, RETENTION_MS } from './feed-search';
import { FeedRepository } from './feed.repository';

/** Bounds the work for one page where most events are erased or expired. */
const READS_PER_PAGE = 20;
const LEAST_READ = 100;

export interface Stretch {
  readonly events: FeedEvent[];
  /** The last number that was looked at. */
  readonly through: number;
}

@Injectable()
export class FeedService {
  constructor(
    private readonly repository: FeedRepository,
    private readonly erasures: ErasureRepository,
    private readonly search: FeedSearch,
  ) {}

  async list(
    program: Program,
    { limit, userId, type, cursor: [key, after] = [program.key, 0] }: FeedQuery,
  ): Promise<FeedPage> {
    if (key !== program.key)
      throw invalidRequest({ field: 'cursor', code: 'not_a_cursor', message: "is from another program's feed" });
    const { events, through, isPartial } =
      userId === undefined && type === undefined
        ? { ...(await this.after(program.key, after, limit, program.now() - RETENTION_MS)), isPartial: false }
        : await this.search.page(program, { userId, types: type }, after, limit);
    return {
      items: events.map((event) => showEvent(key, event)),
      next: toCursor([key, through]),
      isPartial: isPartial || undefined,
    };
  }

  /** Up to `limit` events after a number, none of them before `since`. */
  async after(programKey: number, number: number, limit: number, since = 0): Promise<Stretch> {
    const events: FeedEvent[] = [];
    let through = number;
    for (let reads = 0; reads < READS_PER_PAGE && events.length < limit; reads++) {
      const count = Math.max(limit - events.length, LEAST_READ);
      const batches = await this.repository.after(programKey, through, count, since);
      const last = batches.at(-1);
      if (!last) break;
      const found = batches.flatMap(eventsIn).filter((event) => event.number > through && event.at >= since);
      events.push(...(await this.erasures.withoutErased(programKey, found.slice(0, count))));
      through = found[count - 1]?.number ?? last.lastNumber;
    }
    return { events: events.slice(0, limit), through: events[limit - 1]?.number ?? through };
  }

  /** The events with these numbers, except those that are erased or purged. */
  async numbered(programKey: number, numbers: readonly number[]): Promise<Map<number, FeedEvent>> {
    const wanted = new Set(numbers);
    const batches = await this.repository.holding(programKey, numbers);
    const found = batches.flatMap((batch) => eventsIn(batch).filter(({ number }) => wanted.has(number)));
    const events = await this.erasures.withoutErased(programKey, found);
    return new Map(events.map((event) => [event.number, event]));
  }

  async get(program: Program, id: string): Promise<FeedEvent> {
    const number = numberInEventId(id);
    const [event] = number === undefined ? [] : (await this.numbered(program.key, [number])).values();
    if (event && eventId(program.key, event) === id && event.at >= program.now() - RETENTION_MS) return event;
    throw new Problem(404, 'event_not_found', 'This program has no such event in the last 7 days.');
  }
}
