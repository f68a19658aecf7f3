import { hash } from 'node:crypto';
import { CONFIG, describeError, ignore, within, type Config } from '@daymark/common';
import { Inject, Injectable } from '@nestjs/common';
import { Webhook as Signer } from 'standardwebhooks';
import { Agent, request } from 'undici';
import type { EventView } from '../feed/event.schemas';
import type { Attempt } from './delivery';
import { guardedConnector, resolveAllowed } from './guarded-connector';
import type { Webhook } from './webhook.repository';

const TIMEOUT_MS = 15_000;
const RESOLVE_TIMEOUT_MS = 5000;
const MAX_ANSWER_BYTES = 16 * 1024;
const MAX_ERROR_LENGTH = 200;

/** When several addresses fail, Node's error has no message of its own. */
function describeFailure(error: unknown): string {
  const causes: unknown[] = error instanceof AggregateError ? error.errors : [error];
  return causes.map(describeError).join('; ').slice(0, MAX_ERROR_LENGTH);
}

/** Posts signed events as Standard Webhooks describes. It follows no redirect. */
@Injectable()
export class WebhookClient {
  private readonly privateNetworks: readonly string[];
  private readonly agent: Agent;

  constructor(@Inject(CONFIG) config: Config) {
    this.privateNetworks = config.DAYMARK_WEBHOOK_PRIVATE_NETWORKS;
    this.agent = new Agent({ connect: guardedConnector(this.privateNetworks, TIMEOUT_MS) });
  }

  /** Fails, saying why, if a connection to the URL would be refused now. */
  async check(url: string): Promise<void> {
    const host = new URL(url).hostname.replace(/^\[|\]$/g, '');
    const tooSlow = (): Error => new Error(`${host} did not resolve in time`);
    await within(RESOLVE_TIMEOUT_MS, resolveAllowed(host, this.privateNetworks), tooSlow);
  }

  async post(
    { url, secret, batchSize }: Webhook,
    events: readonly EventView[],
  ): Promise<Attempt & { retryAfter?: string }> {
    const ids = events.map((event) => event.id).join();
    const [id, body] =
      batchSize === 1
        ? [ids, JSON.stringify(events[0])]
        : [`batch_${hash('sha256', ids).slice(0, 32)}`, JSON.stringify({ items: events })];
    // Receivers compare this with their own time, so it is never a test's or a sandbox's.
    const sentAt = new Date();
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'Daymark',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
      'webhook-signature': new Signer(secret, { format: 'raw' }).sign(id, sentAt, body),
    };
    // `AbortSignal.timeout` would keep each request's timer for the whole time.
    const timeout = new AbortController();
    const [{ signal }, timer] = [timeout, setTimeout(() => timeout.abort(), TIMEOUT_MS)];
    try {
      const answer = await request(url, { method: 'POST', headers, body, signal, dispatcher: this.agent });
      await answer.body.dump({ limit: MAX_ANSWER_BYTES }).catch(ignore);
      return { status: answer.statusCode, error: null, retryAfter: answer.headers['retry-after']?.toString() };
    } catch (error) {
      return {
        status: null,
        error: signal.aborted ? `No answer within ${TIMEOUT_MS / 1000} s` : describeFailure(error),
      };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Cuts off the requests in flight. */
  close(): Promise<void> {
    return this.agent.destroy();
  }
}
