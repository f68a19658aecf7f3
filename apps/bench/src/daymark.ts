import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const BATCH_SIZE = 1000;
const MAX_BACKLOG = 200_000;

/** `daymark serve` as it ships, with private stores, and a client for it. */
export class Daymark {
  private constructor(
    private readonly child: ChildProcess,
    private readonly dataDir: string,
    readonly url: string,
  ) {}

  static async start(checkout: string, dataDir: string): Promise<Daymark> {
    const env = {
      PATH: process.env.PATH,
      HOME: process.env.HOME,
      PORT: '0',
      DAYMARK_DATA_DIR: dataDir,
      DAYMARK_WEBHOOK_PRIVATE_NETWORKS: '127.0.0.1',
    };
    const child = spawn(process.execPath, ['apps/cli/daymark.js', 'serve'], {
      cwd: checkout,
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const url = await new Promise<string>((resolve, reject) => {
      child.once('exit', () => reject(new Error('Daymark did not start')));
      createInterface(child.stdout).on('line', (line) => {
        const found = /running at (\S+)/.exec(line)?.[1];
        if (found) resolve(found);
        if (/"level":"(warn|error)"/.test(line)) console.error(line);
      });
    });
    return new Daymark(child, dataDir, url);
  }

  storeUrl(store: 'redis' | 'mysql'): string {
    return this.read(`${store}/url`);
  }

  async stop(): Promise<void> {
    // One that has crashed sends no further `exit`, and waiting for it would hide the error.
    if (this.child.kill()) await once(this.child, 'exit');
  }

  get adminKey(): string {
    return this.read('admin-key');
  }

  async fetch(method: string, path: string, body?: object): Promise<Response> {
    const headers = { authorization: `Bearer ${this.adminKey}` };
    const response = await fetch(`${this.url}/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response;
  }

  async call<T>(method: string, path: string, body?: object): Promise<T> {
    const response = await this.fetch(method, path, body);
    return (response.status === 204 ? undefined : await response.json()) as T;
  }

  async metric(name: string): Promise<number> {
    const text = await (await fetch(`${this.url}/metrics`)).text();
    return Number(
      text
        .split('\n')
        .find((line) => line.startsWith(`${name} `))
        ?.slice(name.length),
    );
  }

  /** Waits until MySQL has caught up, so that no measurement pays for the one before. */
  async settle(): Promise<void> {
    do await sleep(700);
    while ((await this.metric('outbox_backlog')) > 0);
  }

  async setClock(program: string, now: string): Promise<void> {
    await this.call('PUT', `/programs/${program}/clock`, { now });
  }

  /** Checks in the users from `first` up to `end`, through the batch route. */
  async checkInAll(program: string, first: number, end: number, idOf: (user: number) => string): Promise<void> {
    let next = first;
    const send = async (): Promise<void> => {
      while (next < end) {
        const [start, length] = [next, Math.min(BATCH_SIZE, end - next)];
        next += length;
        while (start % 20_000 === 0 && (await this.metric('outbox_backlog')) > MAX_BACKLOG) await sleep(200);
        const items = Array.from({ length }, (_, index) => ({ userId: idOf(start + index) }));
        const response = await this.fetch('POST', `/programs/${program}/check-ins`, { items });
        // Parsing every answer would take a good part of a core from the service.
        if (Buffer.from(await response.arrayBuffer()).includes('"refused"')) throw new Error('A check-in was refused');
      }
    };
    await Promise.all([send(), send()]);
    await this.settle();
  }

  async runJob(program: string, kind: string): Promise<void> {
    const { id } = await this.call<{ id: string }>('POST', `/programs/${program}/jobs`, { kind });
    for (let state = 'running'; state !== 'done';) {
      await sleep(500);
      ({ state } = await this.call<{ state: string }>('GET', `/programs/${program}/jobs/${id}`));
      if (state === 'failed') throw new Error(`The ${kind} job failed`);
    }
  }

  private read(file: string): string {
    return readFileSync(join(this.dataDir, file), 'utf8').trim();
  }
}
