import { fault, type Fault } from '@daymark/common';
import { parseDay, parseMonth, remember, type UserId } from '@daymark/rules';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const YEARS = /^(19[7-9]\d|2\d{3})-/;
const OUT_OF_YEARS = fault('out_of_years', 'must lie in the years 1970 to 2999', { first: 1970, last: 2999 });

export const BACKWARD_RANGE = { path: ['to'], ...fault('before_start', 'is before from') };

/** As `regex`, whose fault can have no code of its own. */
export function matching(pattern: RegExp, otherwise: Fault): z.ZodString {
  return z
    .string()
    .refine((text) => pattern.test(text), { ...otherwise, abort: true })
    .meta({ pattern: pattern.source });
}

export const DayText = z.iso
  .date({ error: 'must be a date that exists, as YYYY-MM-DD', abort: true })
  .refine((text) => YEARS.test(text), OUT_OF_YEARS)
  .meta({ pattern: undefined });
export const MonthText = matching(
  /^\d{4}-(0[1-9]|1[0-2])$/,
  fault('not_a_month', 'must be a month, as YYYY-MM'),
).refine((text) => YEARS.test(text), OUT_OF_YEARS);
export const InstantText = z.iso.datetime().meta({ pattern: undefined });

export const DayInput = DayText.transform(parseDay);
export const MonthInput = MonthText.transform(parseMonth);

/** A query with `from` and `to`, both included. */
export function dayRange(maxDays: number): z.ZodObject<{ from: typeof DayInput; to: typeof DayInput }, z.core.$strict> {
  return z
    .strictObject({ from: DayInput, to: DayInput })
    .refine(({ from, to }) => !(to < from), BACKWARD_RANGE)
    .refine(({ from, to }) => !(to - from >= maxDays), {
      path: ['to'],
      ...fault('range_too_long', `makes a range of over ${maxDays} days`, { max: maxDays, unit: 'day' }),
    });
}

export class DayPath extends createZodDto(z.object({ day: DayInput })) {}

const Rfc3339 = z.iso.datetime({ offset: true });
export const InstantInput = z
  .string()
  .toUpperCase()
  .refine((text) => Rfc3339.safeParse(text).success, {
    ...fault('not_an_instant', 'must be an RFC 3339 instant with an offset, such as 2026-12-31T16:00:00+08:00'),
    abort: true,
  })
  .refine((text) => YEARS.test(text) && Date.parse(text) >= 0, OUT_OF_YEARS)
  .meta({ format: 'date-time' })
  .transform(Date.parse);

/** Control characters, half a surrogate pair, a space at either end, and the two ids that a URL path would lose. */
const NOT_A_USER_ID = /[\p{Cc}\p{Cs}]|^\s|\s$|^\.{0,2}$/u;
export const USER_ID_RULE =
  'must be 1 to 128 bytes of UTF-8 with no control characters or outer spaces, and not . or ..';

export function isUserId(text: string): text is UserId {
  return Buffer.byteLength(text) <= 128 && !NOT_A_USER_ID.test(text);
}

/** Without the description, zod writes the type as a list of two, which Swagger takes for an array of strings. */
export const UserIdInput = z
  .union([z.string(), z.number().describe('Stands for its digits.')], { error: 'must be a string or a whole number' })
  .refine((id) => typeof id === 'string' || Number.isSafeInteger(id), {
    ...fault('not_a_user_id', 'is a number that JSON cannot carry exactly: send it as a string'),
    abort: true,
  })
  .refine((id) => isUserId(String(id)), fault('not_a_user_id', USER_ID_RULE))
  .transform((id) => String(id) as UserId);

/** Text that a caller attaches, such as a reason or a name. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .min(1)
    .max(maxLength)
    .refine((value) => !/\p{Cs}/u.test(value), fault('wrong_format', 'must be valid Unicode'));
}

export function hundredths(min: number, max: number): z.ZodNumber {
  return z
    .number()
    .min(min)
    .max(max)
    .refine(
      (value) => Math.round(value * 100) / 100 === value,
      fault('too_precise', 'may have two decimals at most', { decimals: 2 }),
    );
}

export const Multiplier = hundredths(0, 100).describe('Multiplies the daily reward, which is then rounded down.');

export const formatInstant = remember((instant: number): string => new Date(instant).toISOString());

/** A query's switch, which is also on when it stands alone, as in `?dryRun`. */
export const Flag = z.stringbool({ truthy: ['', 'true', '1', 'yes'], falsy: ['false', '0', 'no'] }).default(false);
