import { DaymarkError } from './error';
import type { CallOptions, Route } from './types';

type Value = string | number | boolean;

export interface Prepared {
  readonly method: string;
  readonly path: string;
  readonly headers: Record<string, string>;
  readonly body: RequestInit['body'];
  /** Whether it may be sent again after an answer was lost. */
  readonly isRepeatable: boolean;
  readonly isUpload: boolean;
}

export function prepare(
  [method, template, kind]: Route,
  input: object,
  { idempotencyKey, ifMatch, requestId }: CallOptions,
): Prepared {
  const { body, ...rest } = input as { body?: unknown };
  const parameters = new Map(Object.entries<Value | Value[] | undefined>(rest));
  const path = template.replace(/\{(\w+)\}/g, (_, field: string) => {
    const value = String(parameters.get(field) ?? '');
    parameters.delete(field);
    return segmentOf(field, value);
  });
  const query = new URLSearchParams();
  for (const [field, values = []] of parameters)
    for (const value of [values].flat()) query.append(field, String(value));

  const isUpload = kind === 'upload';
  const headers: Record<string, string> = kind === 'keyed' ? { 'idempotency-key': idempotencyKey ?? randomKey() } : {};
  if (ifMatch !== undefined) headers['if-match'] = ifMatch;
  if (requestId !== undefined) headers['x-request-id'] = requestId;
  if (body !== undefined && !isUpload) headers['content-type'] = 'application/json';
  return {
    method,
    path: `${path}?${query.toString()}`.replace(/\?$/, ''),
    headers,
    body: isUpload ? (body as RequestInit['body']) : JSON.stringify(body),
    // The repeat of a conditional write that went through would be refused, as if someone else had written.
    isRepeatable: (kind === 'safe' && ifMatch === undefined) || kind === 'keyed',
    isUpload,
  };
}

/** A URL would swallow these, and the request would reach another route. */
function segmentOf(field: string, value: string): string {
  if (!/^\.{0,2}$/.test(value)) return encodeURIComponent(value);
  const message = 'must not be empty, "." or ".."';
  throw new DaymarkError({
    status: 400,
    code: 'invalid_request',
    detail: `${field}: ${message}`,
    errors: [{ field, code: 'wrong_format', message }],
  });
}

/** A page that is not served over HTTPS has no `crypto.randomUUID`. */
function randomKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join('-');
}
