import { parseDay, parseMonth, remember, type UserId } from '@daymark/rules';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const YEARS = /^(19[7-9]\d|2\d{3})-/;
const YEARS_ERROR = 'must lie in the years 1970 to 2999';

export const DayText = z.iso
  .date({ error: 'must be a date that exists, as YYYY-MM-DD', abort: true })
  .refine((text) => YEARS.test(text), YEARS_ERROR)
  .meta({ pattern: undefined });
export const MonthText = z
  .string()
  .regex(/^\d{4}-(0[1-9]|1[0-2])$/, { error: 'must be a month, as YYYY-MM', abort: true })
  .refine((text) => YEARS.test(text), YEARS_ERROR);
export const InstantText = z.iso.datetime().meta({ pattern: undefined });

export const DayInput = DayText.transform(parseDay);
export const MonthInput = MonthText.transform(parseMonth);

/** A query with `from` and `to`, both included. */
export function dayRange(maxDays: number): z.ZodObject<{ from: typeof DayInput; to: typeof DayInput }, z.core.$strict> {
  return z
    .strictObject({ from: DayInput, to: DayInput })
    .refine(({ from, to }) => !(to < from), { path: ['to'], error: 'is before from' })
    .refine(({ from, to }) => !(to - from >= maxDays), {
      path: ['to'],
      error: `makes a range of over ${maxDays} days`,
    });
}

export class DayPath extends createZodDto(z.object({ day: DayInput })) {}

const Rfc3339 = z.iso.datetime({ offset: true });
export const InstantInput = z
  .string()
  .toUpperCase()
  .refine((text) => Rfc3339.safeParse(text).success, {
    error: 'must be an RFC 3339 instant with an offset, such as 2026-12-31T16:00:00+08:00',
    abort: true,
  })
  .refine((text) => YEARS.test(text) && Date.parse(text) >= 0, YEARS_ERROR)
  .meta({ format: 'date-time' })
  .transform(Date.parse);

/** Control characters, half a surrogate pair, a space at either end, and the two ids that a URL path would lose. */
const NOT_A_USER_ID = /[\p{Cc}\p{Cs}]|^\s|\s$|^\.{0,2}$/u;
export const USER_ID_RULE =
  'must be 1 to 128 bytes of UTF-8 with no control characters or outer spaces, and not . or ..';

export function isUserId(text: string): text is UserId {
  return Buffer.byteLength(text) <= 128 && !NOT_A_USER_ID.test(text);
}

export const UserIdInput = z
  .union([z.string(), z.number()], { error: 'must be a string or a whole number' })
  .refine((id) => typeof id === 'string' || Number.isSafeInteger(id), {
    error: 'is a number that JSON cannot carry exactly: send it as a string',
    abort: true,
  })
  .refine((id) => isUserId(String(id)), USER_ID_RULE)
  .transform((id) => String(id) as UserId);

/** Text that a caller attaches, such as a reason or a name. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .min(1)
    .max(maxLength)
    .refine((value) => !/\p{Cs}/u.test(value), 'must be valid Unicode');
}

export function hundredths(min: number, max: number): z.ZodNumber {
  return z
    .number()
    .min(min)
    .max(max)
    .refine((value) => Math.round(value * 100) / 100 === value, 'may have two decimals at most');
}

export const Multiplier = hundredths(0, 100).describe('Multiplies the daily reward, which is then rounded down.');

export const formatInstant = remember((instant: number): string => new Date(instant).toISOString());

/** A query's switch, which is also on when it stands alone, as in `?dryRun`. */
export const Flag = z.stringbool({ truthy: ['', 'true', '1', 'yes'], falsy: ['false', '0', 'no'] }).default(false);
