import { describeError } from '@daymark/common';
import { LaunchError } from '../launch.error';
import type { Endpoint } from './endpoint';

const TIMEOUT_MS = 15_000;
/** What the service, or a proxy before it, answers while it cannot serve. */
const PASSING_STATUSES = [429, 502, 503, 504];

export interface Job {
  readonly id: string;
  readonly kind: string;
  readonly state: 'running' | 'done' | 'failed';
  readonly progress: number;
  readonly result: object | null;
  readonly error: { readonly code: string; readonly detail: string } | null;
}

/** A failure that asking again may mend. */
export class ServiceAway extends LaunchError {}

/** Every HTTP call that the commands make. */
export class AdminClient {
  constructor(private readonly endpoint: Endpoint) {}

  startJob(program: string, request: { kind: string; month?: string }): Promise<Job> {
    return this.call('POST', `${encodeURIComponent(program)}/jobs`, JSON.stringify(request));
  }

  startImport(program: string, query: URLSearchParams, file: AsyncIterable<Uint8Array>): Promise<Job> {
    return this.call('POST', `${encodeURIComponent(program)}/imports?${query.toString()}`, file);
  }

  getJob(program: string, id: string): Promise<Job> {
    return this.call('GET', `${encodeURIComponent(program)}/jobs/${encodeURIComponent(id)}`);
  }

  private async call(method: string, path: string, body?: string | AsyncIterable<Uint8Array>): Promise<Job> {
    const { url, adminKey, keySource } = this.endpoint;
    const response = await fetch(`${url}/v1/programs/${path}`, {
      method,
      headers: { authorization: `Bearer ${adminKey}` },
      body,
      duplex: 'half',
      // Any other mode makes fetch keep a copy of a streamed body.
      redirect: 'error',
      signal: typeof body === 'object' ? undefined : AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error: unknown) => {
      const cause = describeError((error as Error).cause ?? error);
      throw new ServiceAway(`Cannot reach Daymark at ${url} (${cause}). Start it, or name it with --url.`);
    });
    const answer = (await response.json().catch(() => null)) as (Partial<Job> & { detail?: string }) | null;
    const { ok, status } = response;
    if (ok && answer?.state !== undefined) return answer as Job;
    if (status === 401 || status === 403)
      throw new LaunchError(`${url} does not take the key in ${keySource} as its admin key.`);
    const detail = answer?.detail ?? `${url} answered ${status}, and not as Daymark does.`;
    throw PASSING_STATUSES.includes(status) ? new ServiceAway(detail) : new LaunchError(detail);
  }
}
