import { addFault, fault } from '@daymark/common';
import { z } from 'zod';

/** Without a constraint, zod writes this type as a list of two, which Swagger takes for an array of strings. */
export const TextOrNull = z.string().min(1).nullable();

export interface List<T> {
  items: T[];
  next: string | null;
}

export function listOf<T extends z.ZodType>(
  item: T,
): z.ZodObject<{ items: z.ZodArray<T>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({
    items: z.array(item),
    next: TextOrNull.describe('The `cursor` for the next page. Null on the last one.'),
  });
}

export function limitUpTo(max: number, byDefault: number): z.ZodDefault<z.ZodCoercedNumber> {
  return z.coerce.number().int().min(1).max(max).default(byDefault);
}

/** A cursor is opaque to callers. Inside, it is JSON of this shape. */
export function cursorOf<T>(shape: z.ZodType<T>): z.ZodOptional<z.ZodType<T, string>> {
  return z
    .string()
    .transform((cursor, context) => {
      try {
        return shape.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
      } catch {
        addFault(context, fault('not_a_cursor', 'must be the "next" of an earlier page'));
        return z.NEVER;
      }
    })
    .optional();
}

export function toCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString('base64url');
}

/** Makes a page of `rows`, which holds more than `limit` if there is a further page. */
export function pageOf<R, T>(
  rows: readonly R[],
  limit: number,
  positionOf: (row: R) => unknown,
  present: (row: R) => T,
): List<T> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(present), next: last === undefined ? null : toCursor(positionOf(last)) };
}

/** The query of a list that is computed whole, and is paged only on request. */
export const SlicePage = { limit: limitUpTo(5000, 5000), cursor: cursorOf(z.int().min(0)) };

export function sliceOf<T>(items: readonly T[], { limit, cursor = 0 }: { limit: number; cursor?: number }): List<T> {
  const end = cursor + limit;
  return { items: items.slice(cursor, end), next: end < items.length ? toCursor(end) : null };
}
