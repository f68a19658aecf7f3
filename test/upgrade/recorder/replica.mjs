import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const ADMIN_KEY = 'the-admin-key-of-the-recorded-release';

/** A process of the release that is being recorded. */
export class Replica {
  dataDir = mkdtempSync(join(tmpdir(), 'daymark-record-'));
  journalDir = join(this.dataDir, 'journal');

  constructor(release, env) {
    this.main = join(release, 'dist/apps/server/main.js');
    this.env = { ...env, PORT: '0', DAYMARK_ADMIN_KEY: ADMIN_KEY, DAYMARK_DATA_DIR: this.dataDir };
  }

  async start() {
    this.child = fork(this.main, { env: this.env });
    this.exited = once(this.child, 'exit');
    [{ url: this.url }] = await once(this.child, 'message');
  }

  async kill() {
    this.child?.kill('SIGKILL');
    await this.exited;
  }

  async discard() {
    await this.kill();
    rmSync(this.dataDir, { recursive: true });
  }

  async call(method, path, body, headers = {}) {
    const response = await fetch(this.url + path, {
      method,
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      headers: { authorization: `Bearer ${ADMIN_KEY}`, ...headers },
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`);
    return text && JSON.parse(text);
  }

  async finish(program, job) {
    while (job.state === 'running') job = await sleep(100).then(() => this.call('GET', `${program}/jobs/${job.id}`));
    if (job.state !== 'done') throw new Error(`A job failed: ${JSON.stringify(job)}`);
  }

  /** Waits for the journal, and then for what trails it: timed events, boards and webhooks. */
  async settle() {
    while (readdirSync(this.journalDir).length > 0) await sleep(100);
    await sleep(4000);
  }
}
