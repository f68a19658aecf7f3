import { Webhook } from 'standardwebhooks';
import type { Schemas } from './types';

type IncomingHeaders = Headers | Readonly<Record<string, string | string[] | undefined>>;

/**
 * Returns a webhook's event, and throws if its signature is wrong or over five minutes old.
 * `body` must be the request's bytes as they came, not JSON that was parsed and written again.
 */
export function verifyWebhook(secret: string, body: string | Uint8Array, headers: IncomingHeaders): Schemas['Event'] {
  return verify(secret, body, headers) as Schemas['Event'];
}

/** The same for a webhook whose `batchSize` is above 1. */
export function verifyWebhookBatch(
  secret: string,
  body: string | Uint8Array,
  headers: IncomingHeaders,
): Schemas['Event'][] {
  return (verify(secret, body, headers) as { items: Schemas['Event'][] }).items;
}

function verify(secret: string, body: string | Uint8Array, headers: IncomingHeaders): unknown {
  const signed = ['webhook-id', 'webhook-timestamp', 'webhook-signature'].map((name): [string, string] => [
    name,
    String((headers instanceof Headers ? headers.get(name) : headers[name]) ?? ''),
  ]);
  const text = typeof body === 'string' ? body : new TextDecoder().decode(body);
  return new Webhook(secret).verify(text, Object.fromEntries(signed));
}
