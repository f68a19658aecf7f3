import { DAY_MS, MINUTE_MS } from '@daymark/rules';
import type { DeliveryState } from './webhook.schemas';

const FIRST_DELAY_MS = 5000;
const DELAY_FACTOR = 4;
const LONGEST_DELAY_MS = 120 * MINUTE_MS;
/** Keeps the events that failed together from coming back together. */
const JITTER = 0.2;

export interface Attempt {
  readonly status: number | null;
  readonly error: string | null;
}

const GONE = 410;
const TOO_MANY_REQUESTS = 429;
/** Until the webhook is changed. */
export const FOR_GOOD = Number.MAX_SAFE_INTEGER;

/** Until when an answer asks for nothing more to be sent, or 0. `retryAfter` has seconds or a date. */
export function pauseAskedBy(status: number | null, retryAfter: string | undefined, now: number): number {
  if (status === GONE) return FOR_GOOD;
  if (status === null || status < 400) return 0;
  const askedMs = /^\d+$/.test(retryAfter ?? '')
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter ?? '') - Date.now();
  if (askedMs > 0) return now + Math.min(askedMs, LONGEST_DELAY_MS);
  return status === TOO_MANY_REQUESTS ? now + FIRST_DELAY_MS : 0;
}

export interface Delivery extends Attempt {
  readonly eventNumber: number;
  readonly state: DeliveryState;
  /** When the next attempt is due, or when the last one ended. */
  readonly turnAt: number;
  readonly attempts: number;
  readonly firstAttemptAt: number | null;
  readonly lastAttemptAt: number | null;
}

export function newDelivery(eventNumber: number, now: number): Delivery {
  const untried = { attempts: 0, firstAttemptAt: null, lastAttemptAt: null, status: null, error: null };
  return { eventNumber, state: 'pending', turnAt: now, ...untried };
}

/** A delivery fails for good with the first failed attempt that is a day or more after its first. */
export function afterAttempt(delivery: Delivery, attempt: Attempt, now: number): Delivery {
  const firstAttemptAt = delivery.firstAttemptAt ?? now;
  const tried = {
    ...delivery,
    ...attempt,
    attempts: delivery.attempts + 1,
    firstAttemptAt,
    lastAttemptAt: now,
    turnAt: now,
  };
  if (attempt.status !== null && attempt.status >= 200 && attempt.status < 300) return { ...tried, state: 'succeeded' };
  if (now - firstAttemptAt >= DAY_MS) return { ...tried, state: 'failed' };
  const delayMs = Math.min(FIRST_DELAY_MS * DELAY_FACTOR ** delivery.attempts, LONGEST_DELAY_MS);
  return { ...tried, turnAt: now + Math.round(delayMs * (1 - JITTER * Math.random())) };
}
