import type { components, operations } from './api/schema';

/** The API's named shapes, such as `Schemas['Member']`. */
export type Schemas = components['schemas'];
export type OperationName = keyof operations;

/** `safe` and `keyed` routes may be sent again, the latter under the same idempotency key. */
export type Route = readonly [method: string, path: string, kind: 'safe' | 'keyed' | 'unsafe' | 'upload'];

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** For a route that needs one. Give your own, such as an order's id, to make a retry safe across restarts too. */
  readonly idempotencyKey?: string;
  /** Is given the `ETag` of an answer that has one, as a program's settings do. */
  readonly onETag?: (etag: string) => void;
  /** Has a write of settings refused with 412 unless they still have this `ETag`. */
  readonly ifMatch?: string;
  /** Sent as `X-Request-Id`, so that the service's log has your own id. */
  readonly requestId?: string;
}

/** A file's bytes. */
export type Upload = Blob | Uint8Array | string | AsyncIterable<Uint8Array>;

type Fields<Group> = [NonNullable<Group>] extends [never] ? unknown : NonNullable<Group>;

type BodyOf<Operation> = Operation extends { requestBody: { content: { 'application/json': infer Body } } }
  ? { body: Body }
  : Operation extends { requestBody: { content: object } }
    ? { body: Upload }
    : Operation extends { requestBody?: { content: { 'application/json': infer Body } } }
      ? unknown extends Body
        ? unknown
        : { body?: Body }
      : unknown;

/** The parameters of the path and the query side by side, and the `body`. */
export type Input<Name extends OperationName> = Fields<operations[Name]['parameters']['path']> &
  Fields<operations[Name]['parameters']['query']> &
  BodyOf<operations[Name]> &
  object;

type ContentOf<Success> = Success extends { content: { 'application/json': infer Json } } ? Json : Response;

type Successes<Responses> = {
  [Status in keyof Responses & (200 | 201 | 202 | 204)]: Status extends 204 ? undefined : ContentOf<Responses[Status]>;
}[keyof Responses & (200 | 201 | 202 | 204)];

/** The parsed JSON of a success. An export or the metrics come as the `Response`, to be streamed. */
export type Answer<Name extends OperationName> = Successes<operations[Name]['responses']>;
