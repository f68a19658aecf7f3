import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Clock } from '@daymark/common';
import { withConnection } from '../../apps/cli/src/database/connection';
import { Deployment } from '../support/deployment';
import { journalsEmptied } from '../support/own-stores';
import { applyMigrations, createDatabase, startRedis } from '../support/stores';

const DOWNTIME_MS = 60_000;

/** Runs on from a past instant, so that tokens, events and deliveries are as old as at a real upgrade. */
class ResumedClock extends Clock {
  private readonly behindMs: number;

  constructor(from: number) {
    super();
    this.behindMs = Date.now() - from;
  }

  override now() {
    return Date.now() - this.behindMs;
  }
}

/** What a release stored and answered, as `recorder/record.mjs` wrote it into a folder beside this file. */
export class Recording {
  readonly installation;

  constructor(private readonly release: string) {
    this.installation = JSON.parse(this.text('installation.json'));
  }

  path(name: string) {
    return join(__dirname, this.release, name);
  }

  text(name: string) {
    return readFileSync(this.path(name), 'utf8');
  }

  lines(name: string) {
    const lines = this.text(`${name}.jsonl`).trimEnd().split('\n');
    return lines.map((line) => JSON.parse(line));
  }
}

/** Today's service on a recording's data, for the tests of a file or a block. Its fields are set once they run. */
export function useUpgraded(recording: Recording) {
  const upgraded = { deliveries: [] } as Awaited<ReturnType<Deployment['start']>> & {
    deployment: Deployment;
    /** What the recorded webhook has received since the upgrade. */
    deliveries: { headers: Record<string, string>; body: string }[];
  };
  const cleanUps = [];

  async function startReceiver() {
    const server = createServer(async (request, response) => {
      upgraded.deliveries.push({ headers: request.headers, body: await text(request) });
      response.end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cleanUps.push(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}/hook`;
  }

  beforeAll(async () => {
    const redis = await startRedis();
    const dataDir = mkdtempSync(join(tmpdir(), 'daymark-data-'));
    cleanUps.push(redis.stop, () => rmSync(dataDir, { recursive: true }));
    const deployment = await Deployment.create({
      REDIS_URL: redis.url,
      DATABASE_URL: await restoreMysql(recording, await startReceiver()),
      DAYMARK_ADMIN_KEY: recording.installation.adminKey,
      DAYMARK_NAMESPACE: 'daymark',
      DAYMARK_WEBHOOK_PRIVATE_NETWORKS: '127.0.0.1',
    });
    cleanUps.push(() => deployment.stop());
    for (const command of recording.lines('redis'))
      await deployment.redis.call(...command.map((part) => (part.hex ? Buffer.from(part.hex, 'hex') : part)));
    cpSync(recording.path('journal'), join(dataDir, 'journal'), { recursive: true });

    await applyMigrations(deployment.env.DATABASE_URL);
    const clock = new ResumedClock(Date.parse(recording.installation.stoppedAt) + DOWNTIME_MS);
    Object.assign(upgraded, { deployment }, await deployment.start({ clock, dataDir }));
    upgraded.api = upgraded.api.as(recording.installation.adminKey);
    await journalsEmptied(upgraded);
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  });
  return upgraded;
}

/** A database as the release left it, but for the webhook's address. */
export async function restoreMysql(recording: Recording, webhookUrl = 'http://127.0.0.1:1/hook') {
  const { lastMigration, webhook } = recording.installation;
  const url = await createDatabase(lastMigration);
  const rows = recording.text('mysql.sql').replace(webhook.url, webhookUrl);
  await withConnection(url, (connection) => connection.query(rows), { multipleStatements: true });
  return url;
}
