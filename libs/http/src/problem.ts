import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const FieldError = z.object({ field: z.string(), message: z.string() });
export type FieldError = z.infer<typeof FieldError>;

export class ProblemBody extends createZodDto(
  z.object({
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable: branch on this.'),
    detail: z.string(),
    errors: z.array(FieldError).optional(),
  }),
) {}

/** An error answer, sent as RFC 9457 `application/problem+json`. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly extras: { readonly errors?: FieldError[]; readonly retryAfterSeconds?: number } = {},
  ) {
    super(detail);
  }
}

const MAX_NAMED_FIELDS = 100;

export function invalidRequest(...errors: FieldError[]): Problem {
  const summary = errors.slice(0, 3).map(({ field, message }) => `${field}: ${message}`);
  return new Problem(400, 'invalid_request', summary.join('; '), { errors });
}

/** `whole` names the value itself, for a fault that lies in no field of it. */
export function invalidFields({ issues }: z.ZodError, whole = 'body'): Problem {
  const name = (path: PropertyKey[]): string => z.core.toDotPath(path) || whole;
  const errors = issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ field: name([...issue.path, key]), message: 'is not a known field' }))
      : [{ field: name(issue.path), message: issue.message }],
  );
  return invalidRequest(...errors.slice(0, MAX_NAMED_FIELDS));
}

export function validate<T>(schema: z.ZodType<T>, value: unknown, field?: string): T {
  const result = schema.safeParse(value);
  if (!result.success) throw invalidFields(result.error, field);
  return result.data;
}
