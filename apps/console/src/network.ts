import { DaymarkError } from '@daymark/client';

export const REFRESH_MS = 5000;

/** Neither done nor refused: a read is worth another try, and a change may have been made all the same. */
export function isInconclusive(error: unknown): boolean {
  return (
    error instanceof DaymarkError && (error.isPassing || error.status >= 500 || error.code === 'unexpected_answer')
  );
}

/** A `refetchInterval` with which a failed read mends itself. */
export function untilAnswered({ state }: { state: { error: unknown } }): number | false {
  return isInconclusive(state.error) && REFRESH_MS;
}
