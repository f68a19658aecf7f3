import type { Fault, FieldCode, Params } from '@daymark/common';
import { z } from 'zod';

export interface FieldError {
  readonly field: string;
  readonly code: FieldCode;
  readonly params?: Params;
  readonly message: string;
}

const FORMATS: Partial<Record<string, FieldCode>> = {
  date: 'not_a_date',
  datetime: 'not_an_instant',
  url: 'not_a_url',
};
const ABOVE: Partial<Record<string, FieldCode>> = { string: 'too_long', array: 'too_many' };
const BELOW: Partial<Record<string, FieldCode>> = { string: 'too_short', array: 'too_few' };

function codeOf(issue: z.core.$ZodIssue): Pick<FieldError, 'code' | 'params'> {
  switch (issue.code) {
    case 'custom': {
      const { code = 'wrong_format', ...params } = (issue.params ?? {}) as Partial<Fault['params']>;
      return { code, params: Object.keys(params).length > 0 ? (params as Params) : undefined };
    }
    case 'invalid_type':
      return { code: 'wrong_type', params: { expected: issue.expected } };
    case 'too_big':
      return { code: ABOVE[issue.origin] ?? 'too_big', params: { max: Number(issue.maximum) } };
    case 'too_small': {
      const code = BELOW[issue.origin] ?? (issue.inclusive ? 'too_small' : 'not_above');
      return { code, params: { min: Number(issue.minimum) } };
    }
    case 'invalid_value':
      return { code: 'not_one_of', params: { values: issue.values.map(String).join(', ') } };
    case 'invalid_format':
      return { code: FORMATS[issue.format] ?? 'wrong_format' };
    case 'invalid_key':
      return issue.issues[0] ? codeOf(issue.issues[0]) : { code: 'wrong_format' };
    default:
      return { code: 'wrong_shape' };
  }
}

/** `whole` names the value itself, for a fault that lies in no field of it. */
export function fieldErrorsIn({ issues }: z.ZodError, whole: string): FieldError[] {
  const name = (path: PropertyKey[]): string => z.core.toDotPath(path) || whole;
  return issues.flatMap((issue): FieldError[] =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({
          field: name([...issue.path, key]),
          code: 'unknown_field',
          message: 'is not a known field',
        }))
      : [{ field: name(issue.path), ...codeOf(issue), message: issue.message }],
  );
}
