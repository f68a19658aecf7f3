import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import script from './requests.lua';

const FIRST_ID = 10_000_000;

export function idOf(user: number): string {
  return String(FIRST_ID + user);
}

/** Users 0 to `count - 1`. No user comes twice until all have come. */
export class Crowd {
  visited = 0;

  constructor(
    readonly count = 89_999_999,
    readonly comesOnce = false,
  ) {}
}

export interface Load {
  readonly url: string;
  readonly method: 'GET' | 'POST';
  readonly path: string;
  readonly key: string;
  readonly status: number;
  readonly crowd: Crowd;
  readonly seconds: number;
  readonly perSecond?: number;
  readonly batchSize?: number;
  readonly body?: object;
  readonly connections?: number;
}

export interface Outcome {
  /** Answers with the expected status, or checked-in items of a batch. */
  readonly perSecond: number;
  readonly p99Ms: number;
}

export class Wrk {
  private readonly scriptPath: string;

  constructor(folder: string) {
    writeFileSync((this.scriptPath = join(folder, 'requests.lua')), script);
  }

  async run({
    url,
    method,
    path,
    key,
    status,
    crowd,
    seconds,
    perSecond = 0,
    batchSize = 0,
    body,
    connections = 64,
  }: Load): Promise<Outcome> {
    const options = ['-t1', `-c${connections}`, `-d${seconds}s`, '--timeout', '10s', '-s', this.scriptPath, url];
    const parameters = [method, path, key, status, crowd.visited, crowd.count, Math.round(perSecond), batchSize].map(
      String,
    );
    const { stdout } = await promisify(execFile)('wrk', [
      ...options,
      '--',
      ...parameters,
      body ? JSON.stringify(body) : '',
    ]);
    const result = JSON.parse(stdout.slice(stdout.lastIndexOf('{'))) as Record<
      'sent' | 'expected' | 'seconds' | 'p99Ms',
      number
    >;
    crowd.visited += result.sent;
    return { perSecond: result.expected / result.seconds, p99Ms: result.p99Ms };
  }
}
