import { DaymarkError } from '@daymark/client';

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;

/** Whether it is unknown what became of the request, or asking again may succeed. */
export function isPassing(error: unknown): boolean {
  return !(error instanceof DaymarkError) || error.isPassing || error.status >= 500;
}

export function codeOf(error: unknown): string {
  if (!navigator.onLine) return 'offline';
  return error instanceof DaymarkError ? error.code : 'unreachable';
}

/** Uneven, so that the pages of one outage do not all return at once. */
export function pauseAfter(failures: number, error?: unknown): number {
  const pauseMs = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (1 - Math.random() / 3);
  return Math.max(pauseMs, (error instanceof DaymarkError && error.retryAfterMs) || 0);
}

/** The user's message is too vague for the developer, and a refusal by the rules is no fault. */
export function warnDeveloper(error: unknown): void {
  const status = error instanceof DaymarkError ? error.status : undefined;
  if (status === 409 || status === 422) return;
  console.warn(
    status === 0 && navigator.onLine ? 'Daymark: is this origin in DAYMARK_CORS_ORIGINS?' : 'Daymark:',
    error,
  );
}
