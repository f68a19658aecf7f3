import type { z } from 'zod';

/** The figures and names in an error's message, for those who word it themselves. */
export type Params = Readonly<Record<string, string | number>>;

/** What can be wrong with a field. Each has its words in apps/console/src/errors/field-words.ts. */
export const FIELD_CODES = [
  'unknown_field',
  'missing',
  'wrong_type',
  'wrong_shape',
  'wrong_format',
  'not_one_of',
  'too_small',
  'not_above',
  'too_big',
  'too_short',
  'too_long',
  'too_few',
  'too_many',
  'too_precise',
  'zero',
  'unreadable',
  'not_a_date',
  'not_a_month',
  'not_an_instant',
  'not_a_time',
  'not_a_zone',
  'not_a_url',
  'not_a_user_id',
  'not_a_program_id',
  'not_a_key_name',
  'not_a_cursor',
  'not_status_values',
  'out_of_years',
  'before_start',
  'range_too_long',
  'not_in_future',
  'must_equal',
  'same_user',
  'reserved',
  'not_applicable',
  'fixed',
  'url_with_password',
  'url_refused',
  'min_above_max',
  'repeated',
  'no_day_left',
  'streak_or_total',
  'needs_daily_streak',
  'longer_than_period',
] as const;
export type FieldCode = (typeof FIELD_CODES)[number];

export interface Fault {
  readonly error: string;
  readonly params: Params & { readonly code: FieldCode };
}

/** The second argument of a schema's `refine`. */
export function fault(code: FieldCode, message: string, params?: Params): Fault {
  return { error: message, params: { ...params, code } };
}

export function addFault(context: z.RefinementCtx, { error, params }: Fault, path: string[] = []): void {
  context.addIssue({ code: 'custom', message: error, params, path });
}
