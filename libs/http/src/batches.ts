import { z } from 'zod';
import { Coded } from './problem';
import { toProblem } from './problem.filter';

const MAX_BATCH_ITEMS = 1000;

export const Refused = z.object({ status: z.literal('refused'), ...Coded, detail: z.string() });
export type Refused = z.infer<typeof Refused>;

export function batchOf<T extends z.ZodType>(item: T): z.ZodObject<{ items: z.ZodArray<T> }, z.core.$strict> {
  return z.strictObject({ items: z.array(item).max(MAX_BATCH_ITEMS) });
}

/** What a batch must be as a whole. Each item is then checked, and refused, by itself. */
export const Batch = batchOf(z.unknown());

/** An item's answer for an error. A fault of the service's own fails the whole request. */
export function refused(error: unknown): Refused {
  const { status, code, message, extras } = toProblem(error);
  if (status === 500) throw error;
  return { status: 'refused', code, params: extras.params, detail: message };
}
