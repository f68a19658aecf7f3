import * as routes from './api/routes';
import { DaymarkError, errorOf } from './error';
import { prepare, type Prepared } from './request';
import type { Answer, CallOptions, Input, OperationName, Route } from './types';

const FIRST_PAUSE_MS = 250;
/** A longer `Retry-After` is left to the caller. */
const LONGEST_PAUSE_MS = 5000;

export interface ClientOptions {
  /** Such as `http://127.0.0.1:3000`. */
  readonly url: string;
  /** The admin key, a server key or a user token. */
  readonly key: string;
  /** How often a request is sent again, where that is safe. 2 by default. */
  readonly retries?: number;
  /** How long each attempt waits for its answer. 15,000 by default. Uploads and exports take as long as they take. */
  readonly timeoutMs?: number;
  readonly fetch?: typeof fetch;
}

/** A method for each operation in `openapi.json`. A failure is a `DaymarkError`. */
export type Client = {
  readonly [Name in keyof typeof routes]: object extends Input<Name>
    ? (input?: Input<Name>, options?: CallOptions) => Promise<Answer<Name>>
    : (input: Input<Name>, options?: CallOptions) => Promise<Answer<Name>>;
};

export function createClient(client: ClientOptions): Client {
  return createClientFor(routes, client);
}

/** A client with only some of the `routes`, so that a small bundle can leave the others out. */
export function createClientFor<Name extends OperationName>(
  chosen: Record<Name, Route>,
  client: ClientOptions,
): Pick<Client, Name> {
  const methods = Object.entries<Route>(chosen).map(([name, route]) => [
    name,
    async (input: object = {}, options: CallOptions = {}): Promise<unknown> =>
      sendWithRetries(client, prepare(route, input, options), options),
  ]);
  return Object.fromEntries(methods) as Client;
}

async function sendWithRetries(client: ClientOptions, request: Prepared, options: CallOptions): Promise<unknown> {
  for (let retry = 0; ; retry++) {
    try {
      return await send(client, request, options);
    } catch (error) {
      options.signal?.throwIfAborted();
      if (!(error instanceof DaymarkError) || !error.isPassing || !request.isRepeatable) throw error;
      const pauseMs = error.retryAfterMs ?? FIRST_PAUSE_MS * 2 ** retry;
      if (retry >= (client.retries ?? 2) || pauseMs > LONGEST_PAUSE_MS) throw error;
      // Uneven, so that the clients of one outage do not all return at once.
      await new Promise((resolve) => setTimeout(resolve, pauseMs * (1 + Math.random() / 2)));
    }
  }
}

async function send(
  { url, key, timeoutMs = 15_000, fetch: ownFetch = fetch }: ClientOptions,
  { method, path, headers, body, isUpload }: Prepared,
  { signal, onETag }: CallOptions,
): Promise<unknown> {
  const timeout = new AbortController();
  const timer = isUpload ? undefined : setTimeout(() => timeout.abort(new Error('no answer in time')), timeoutMs);
  const init = {
    method,
    headers: { ...headers, authorization: `Bearer ${key}` },
    body,
    duplex: 'half',
    // Any other mode makes Node's fetch keep a copy of a streamed body.
    redirect: 'error',
    signal: signal ? AbortSignal.any([signal, timeout.signal]) : timeout.signal,
  } as const;
  try {
    const response = await ownFetch(url.replace(/\/+$/, '') + path, init);
    const etag = response.headers.get('etag');
    if (etag !== null) onETag?.(etag);
    const type = response.headers.get('content-type') ?? '';
    if (response.status === 204) return undefined;
    if (response.ok && type.startsWith('application/json')) return await response.json();
    if (response.ok && /^(text\/(csv|plain)|application\/x-ndjson)/.test(type)) return response;
    throw await errorOf(response);
  } catch (error) {
    if (error instanceof DaymarkError) throw error;
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new DaymarkError(
      { status: 0, code: 'unreachable', detail: `Cannot reach Daymark at ${url} (${message}).` },
      undefined,
      error,
    );
  } finally {
    clearTimeout(timer);
  }
}
