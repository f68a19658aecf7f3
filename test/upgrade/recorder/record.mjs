// Records what a release stores and answers, for the upgrade test:
//
//   node test/upgrade/recorder/record.mjs <built checkout> <output folder> <Redis URL> <MySQL URL>
//
// The Redis must be empty and have no other user, since this takes its memory away for a moment.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { createConnection } from 'mariadb';
import { dumpMysql, dumpRedis } from './dump.mjs';
import { CLUB, FEEDS, member, READS, runClub, runOtherPrograms } from './history.mjs';
import { ADMIN_KEY, Replica } from './replica.mjs';

const DATABASE = 'daymark_recording';
const [release, output, redisUrl, mysqlUrl] = process.argv.slice(2);
assert(mysqlUrl, 'Name a built checkout, an output folder, a Redis URL and a MySQL URL.');

const redis = new Redis(redisUrl);
assert.equal(await redis.dbsize(), 0, 'The Redis is not empty.');
const { hostname: host, port, username: user, password } = new URL(mysqlUrl);
const mysql = await createConnection({ host, port, user, password, multipleStatements: true, jsonStrings: true });
await mysql.query(`CREATE DATABASE ${DATABASE}; USE ${DATABASE}`);

// Refuses everything, so that a delivery is pending in the recording.
const receiver = createServer((_, response) => response.writeHead(503).end()).listen(0, '127.0.0.1');
await once(receiver, 'listening');

const env = {
  REDIS_URL: redisUrl,
  DATABASE_URL: new URL(`/${DATABASE}`, mysqlUrl).href,
  DAYMARK_TIME_ZONE: 'UTC',
  DAYMARK_WEBHOOK_PRIVATE_NETWORKS: '127.0.0.1',
};
const [kept, lost] = [new Replica(release, env), new Replica(release, env)];

const save = (name, text) => writeFileSync(join(output, name), text);
const saveLines = (name, values) => save(name, values.map((value) => `${JSON.stringify(value)}\n`).join(''));
const read = (paths) => Promise.all(paths.map(async (path) => ({ path, answer: await kept.call('GET', path) })));

async function migrate() {
  const folder = join(release, 'prisma/migrations');
  const names = readdirSync(folder).filter((name) => /^\d/.test(name));
  for (const name of names.sort()) await mysql.query(readFileSync(join(folder, name, 'migration.sql'), 'utf8'));
  return names.at(-1);
}

async function handOutSecrets() {
  const url = `http://127.0.0.1:${receiver.address().port}/hook`;
  return {
    adminKey: ADMIN_KEY,
    webhook: await kept.call('POST', `${CLUB}/webhooks`, { url, types: ['check_in'] }),
    serverKey: await kept.call('POST', '/v1/keys', { name: 'shop', access: 'read', programs: ['club'] }),
    userToken: await kept.call('POST', `${member('ann')}/tokens`, { ttlSeconds: 3600 }),
  };
}

/** Leaves check-ins that only the outbox has, and others that only a journal has, and saves all stores like that. */
async function crashAndSave() {
  await mysql.query('BEGIN; SELECT * FROM redis_partition FOR UPDATE');
  for (const userId of ['outboxed', 'new-outboxed'])
    assert.equal((await lost.call('POST', `${member(userId)}/check-ins`)).status, 'checked_in');
  await lost.kill();
  await redis.config('SET', 'maxmemory', 1);
  for (const userId of ['queued', 'new-queued'])
    assert.equal((await kept.call('POST', `${member(userId)}/check-ins`)).status, 'queued');
  await kept.kill();
  await redis.config('SET', 'maxmemory', 0);

  save('mysql.sql', await dumpMysql(mysql));
  saveLines('redis.jsonl', await dumpRedis(redis));
  cpSync(kept.journalDir, join(output, 'journal'), { recursive: true });
  await mysql.query('ROLLBACK');
}

try {
  rmSync(join(output, 'journal'), { recursive: true, force: true });
  mkdirSync(output, { recursive: true });
  const lastMigration = await migrate();
  await kept.start();
  const keyedWrites = await runClub(kept);
  await runOtherPrograms(kept);
  await kept.settle();
  const secrets = await handOutSecrets();
  await kept.call('POST', `${member('ann')}/check-ins`);
  await lost.start();
  await kept.settle();
  saveLines('feeds.jsonl', await read(FEEDS));
  await crashAndSave();
  const stoppedAt = new Date().toISOString();
  save('installation.json', `${JSON.stringify({ stoppedAt, lastMigration, ...secrets }, null, 2)}\n`);

  // The right answers are those that the release itself gives when it starts again on this data.
  await kept.start();
  await kept.settle();
  saveLines('reads.jsonl', await read(READS));
  for (const write of keyedWrites)
    write.answer = await kept.call('POST', write.path, write.body, { 'idempotency-key': write.key });
  saveLines('keyed-writes.jsonl', keyedWrites);
} finally {
  await Promise.all([kept.discard(), lost.discard()]);
  receiver.close();
  await redis.config('SET', 'maxmemory', 0);
  await redis.flushdb();
  redis.disconnect();
  await mysql.query(`ROLLBACK; DROP DATABASE ${DATABASE}`);
  await mysql.end();
}
