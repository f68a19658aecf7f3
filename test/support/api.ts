import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

export const ADMIN_KEY = 'test-admin-key-0123456789-0123456789';

/** Repeats a check until it passes, for what trails a request. */
export async function until(check, timeoutMs = 40_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** `YYYY-MM-DD` for each day, both ends included. */
export function daysFrom(first: string, last: string) {
  const count = (Date.parse(last) - Date.parse(first)) / 86_400_000 + 1;
  return Array.from({ length: count }, (_, i) =>
    new Date(Date.parse(first) + i * 86_400_000).toISOString().slice(0, 10),
  );
}

/** Calls a running service as one caller. */
export class Api {
  constructor(
    readonly url: string,
    readonly key: string | null = ADMIN_KEY,
  ) {}

  as(key: string | null) {
    return new Api(this.url, key);
  }

  /** A string or a buffer is sent as it is, and anything else as JSON. */
  async send(method: string, path: string, body?, headers = {}) {
    const isRaw = body === undefined || typeof body === 'string' || Buffer.isBuffer(body);
    const response = await fetch(this.url + path, {
      method,
      body: isRaw ? body : JSON.stringify(body),
      headers: { ...(this.key && { authorization: `Bearer ${this.key}` }), ...headers },
    });
    const text = await response.text();
    const isJson = text !== '' && response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  /** The body of an answer that must be a success. */
  async ok(method: string, path: string, body?, headers = {}) {
    const answer = await this.send(method, path, body, headers);
    if (answer.status >= 300)
      throw new Error(`${method} ${path} gave ${answer.status}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  /** A new program. With a `clock` in its settings, a sandbox. */
  async createProgram(settings = {}) {
    const program = this.program(`p-${randomBytes(6).toString('hex')}`);
    await this.ok('PUT', program.path, { timeZone: 'UTC', ...settings });
    return program;
  }

  program(id: string) {
    return new ProgramApi(this, id);
  }
}

export class ProgramApi {
  readonly path: string;

  constructor(
    readonly api: Api,
    readonly id: string,
  ) {
    this.path = `/v1/programs/${id}`;
  }

  user(userId: string) {
    return new MemberApi(this, `${this.path}/users/${encodeURIComponent(userId)}`);
  }

  get(path: string) {
    return this.api.ok('GET', this.path + path);
  }

  /** A bare day means its noon in UTC. */
  setClock(now: string) {
    return this.api.ok('PUT', `${this.path}/clock`, { now: now.length === 10 ? `${now}T12:00:00Z` : now });
  }

  async checkInAll(userIds: string[]) {
    const answers = [];
    for (let start = 0; start < userIds.length; start += 1000) {
      const items = userIds.slice(start, start + 1000).map((userId) => ({ userId }));
      answers.push(...(await this.api.ok('POST', `${this.path}/check-ins`, { items })).items);
    }
    return answers;
  }

  /** Checks users in on each day, and returns what the first user was paid. */
  async checkInDaily(userIds: string[], first: string, last: string) {
    const paid = [];
    for (const day of daysFrom(first, last)) {
      await this.setClock(day);
      paid.push((await this.checkInAll(userIds))[0].reward.points);
    }
    return paid;
  }

  /** Runs a job to its end, and returns its result. */
  async runJob(kind: string, options = {}) {
    const { id } = await this.api.ok('POST', `${this.path}/jobs`, { kind, ...options });
    const job = await this.jobEnded(id);
    if (job.state !== 'done') throw new Error(`The ${kind} job failed: ${JSON.stringify(job.error)}`);
    return job.result;
  }

  /** Imports a file, and returns the job as it ended. */
  async import(file, query = '') {
    return this.jobEnded((await this.api.ok('POST', `${this.path}/imports${query}`, file)).id);
  }

  jobEnded(id: string) {
    return until(async () => {
      const job = await this.get(`/jobs/${id}`);
      if (job.state === 'running') throw new Error(`The ${job.kind} job is still running`);
      return job;
    }, 100_000);
  }
}

export class MemberApi {
  constructor(
    readonly program: ProgramApi,
    readonly path: string,
  ) {}

  get(path = '') {
    return this.program.api.ok('GET', this.path + path);
  }

  send(method: string, path: string, body?, headers = {}) {
    return this.program.api.send(method, this.path + path, body, headers);
  }

  checkIn(body?) {
    return this.send('POST', '/check-ins', body);
  }

  /** Posts to a route that needs an idempotency key. */
  request(route: string, body = {}, key = randomBytes(12).toString('hex')) {
    return this.send('POST', `/${route}`, body, { 'idempotency-key': key });
  }

  async states(month: string) {
    return (await this.get(`/calendar/${month}`)).days.map(({ state }) => state);
  }

  async ledger(limit = 100) {
    let page = await this.get(`/ledger?limit=${limit}`);
    const entries = page.items;
    while (page.next) {
      page = await this.get(`/ledger?limit=${limit}&cursor=${page.next}`);
      entries.push(...page.items);
    }
    return entries;
  }

  async ledgerSum() {
    return (await this.ledger()).reduce((sum, { points }) => sum + points, 0);
  }
}
