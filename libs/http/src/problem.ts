import type { Params } from '@daymark/common';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { fieldErrorsIn, type FieldError } from './field-errors';
import type { ProblemCode } from './problem-codes';

/** What every kind of error has, so that a caller can word it in any language. */
export const Coded = {
  code: z.string().describe('Stable: branch on this.'),
  params: z
    .record(z.string(), z.union([z.string(), z.number()]))
    .optional()
    .describe("The message's figures and names."),
};

export class ProblemBody extends createZodDto(
  z.object({
    title: z.string(),
    status: z.int(),
    ...Coded,
    detail: z.string(),
    errors: z.array(z.object({ field: z.string(), ...Coded, message: z.string() })).optional(),
  }),
) {}

/** An error answer, sent as RFC 9457 `application/problem+json`. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: ProblemCode,
    detail: string,
    readonly extras: {
      readonly params?: Params;
      readonly errors?: FieldError[];
      readonly retryAfterSeconds?: number;
    } = {},
  ) {
    super(detail);
  }
}

const MAX_NAMED_FIELDS = 100;

export function invalidRequest(...errors: FieldError[]): Problem {
  const summary = errors.slice(0, 3).map(({ field, message }) => `${field}: ${message}`);
  return new Problem(400, 'invalid_request', summary.join('; '), { errors });
}

export function invalidFields(error: z.ZodError, whole = 'body'): Problem {
  return invalidRequest(...fieldErrorsIn(error, whole).slice(0, MAX_NAMED_FIELDS));
}

export function validate<T>(schema: z.ZodType<T>, value: unknown, field?: string): T {
  const result = schema.safeParse(value);
  if (!result.success) throw invalidFields(result.error, field);
  return result.data;
}
