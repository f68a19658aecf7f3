/** The request cannot be served now, and may be tried again. A write may or may not have happened. */
export class Unavailable extends Error {}

export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const message = error.message.trim().replace(/\s+/g, ' ');
  return error.cause === undefined ? message : `${message} (${describeError(error.cause)})`;
}

export function ignore(): void {
  // For a failure that is reported elsewhere, or that changes nothing.
}
