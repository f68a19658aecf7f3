import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Pool } from 'undici';
import { ADMIN_KEY, Api } from '../support/api';

/** Longer than any fault, so that an unanswered request is one whose connection ended. */
const ANSWER_TIMEOUT_MS = 45_000;
const KEPT_LOG_CHARACTERS = 3000;
const JSON_BODY = { 'content-type': 'application/json' };

/** A process of the built server that can be started again on its data folder. */
export class Replica {
  api: Api;
  log = '';
  isUp = false;
  inFlight = 0;
  readonly crashes: string[] = [];
  /** The lines that it logged as errors, which explain a 500. */
  readonly errors: string[] = [];
  private child: ChildProcess;
  private exited: Promise<unknown>;
  private pool: Pool;

  constructor(
    private readonly bundle: string,
    private readonly env: Record<string, string>,
  ) {}

  async start() {
    this.child = fork(this.bundle, { env: this.env, silent: true, execArgv: [] });
    for (const input of [this.child.stdout, this.child.stderr])
      createInterface({ input }).on('line', (line) => {
        this.log = `${this.log}${line}\n`.slice(-KEPT_LOG_CHARACTERS);
        if (line.includes('"level":"error"')) this.errors.push(line);
      });
    this.exited = once(this.child, 'close').then(([code]) => {
      if (this.isUp) this.crashes.push(this.log);
      this.isUp = false;
      return code;
    });
    const started = await Promise.race([once(this.child, 'message'), this.exited]);
    if (!started?.[0]?.url) throw new Error(`A replica did not start: ${this.log}`);
    this.api = new Api(started[0].url);
    await this.pool?.destroy();
    this.pool = new Pool(this.api.url, { headersTimeout: ANSWER_TIMEOUT_MS });
    this.isUp = true;
  }

  signal(signal: NodeJS.Signals) {
    this.child.kill(signal);
  }

  /** Resolves to the exit code. Like a load balancer, the clients notice only once the process is gone. */
  async end(signal: NodeJS.Signals) {
    this.child?.prependOnceListener('exit', () => (this.isUp = false));
    this.child?.kill(signal);
    return this.exited;
  }

  /** Null if no answer came. */
  async send(method: string, path: string, body?: object, headers = {}) {
    this.inFlight++;
    try {
      const request = { method, path, body: body && JSON.stringify(body) };
      const answer = await this.pool.request({
        ...request,
        headers: { authorization: `Bearer ${ADMIN_KEY}`, ...(body && JSON_BODY), ...headers },
      });
      return { status: answer.statusCode, body: JSON.parse((await answer.body.text()) || '{}') };
    } catch (error) {
      if (!error.code) throw error;
      return null;
    } finally {
      this.inFlight--;
    }
  }

  journalFiles() {
    const folder = join(this.env.DAYMARK_DATA_DIR, 'journal');
    return readdirSync(folder).map((name) => join(folder, name));
  }
}
