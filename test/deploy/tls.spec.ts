import { join } from 'node:path';
import { surveyRedis } from '@daymark/redis';
import { text } from 'node:stream/consumers';
import { DatabaseTools } from '../../apps/cli/src/backup/database-tools';
import { withConnection } from '../../apps/cli/src/database/connection';
import { migrate } from '../../apps/cli/src/database/migrate';
import { MysqlStore } from '../../apps/cli/src/stores/mysql.store';
import { MYSQL } from '../../apps/cli/src/stores/products';
import { PidFile } from '../../apps/cli/src/system/pid-file';
import { LOGIN } from '../support/cluster';
import { useTopology } from '../support/cluster-traffic';
import { MASTER_NAME, startSentinel } from '../support/sentinel';
import { makeCertificates } from '../support/tls';

const { servers, deploy } = useTopology();
let tls: ReturnType<typeof makeCertificates>;
let mysql: MysqlStore | undefined;
beforeAll(() => {
  tls = makeCertificates();
});
afterAll(async () => {
  await mysql?.pidFile.killAfter(0);
  tls.remove();
});

const checkIn = async ({ api }) => (await api.program('daily').user('ann').checkIn()).status;

async function startTlsRedis() {
  const { port, args } = await tls.redisArgs();
  await servers.start(args);
  return port;
}

test("Redis's certificate must come from a known authority, and name the host", async () => {
  const url = `rediss://${LOGIN}@127.0.0.1:${await startTlsRedis()}`;
  await expect(surveyRedis(url)).rejects.toThrow(/certificate.*\?ca=/);
  await expect(surveyRedis(`${url}?ca=${tls.stranger}`)).rejects.toThrow(/certificate/);
  await expect(surveyRedis(`${url}?ca=${tls.ca}&servername=other.test`)).rejects.toThrow(/altnames/);
  expect(await checkIn(await (await deploy(`${url}?ca=${tls.ca}&servername=redis.test`)).start())).toBe(201);
});

test('a Cluster over TLS', async () => {
  const { port, args } = await tls.redisArgs();
  await servers.startCluster({ masters: 1, extraArgs: args });
  const deployment = await deploy(`rediss+cluster://${LOGIN}@127.0.0.1:${port}?ca=${tls.ca}`);
  expect(await checkIn(await deployment.start())).toBe(201);
});

test('Sentinel over TLS', async () => {
  const masterPort = await startTlsRedis();
  const { port, args } = await tls.redisArgs();
  const { password } = await startSentinel(servers, masterPort, args);
  const url = `rediss+sentinel://${LOGIN}@127.0.0.1:${port}/${MASTER_NAME}?ca=${tls.ca}&sentinelPassword=${password}`;
  expect(await checkIn(await (await deploy(url)).start())).toBe(201);
});

test('one URL migrates and serves a MySQL that insists on TLS, with ca or NODE_EXTRA_CA_CERTS', async () => {
  mysql = await MysqlStore.open(join(tls.dir, 'mysql'), [
    ...tls.mysqlArgs,
    '--innodb-buffer-pool-size=64M',
    '--loose-innodb-redo-log-capacity=32M',
    '--loose-innodb-log-file-size=32M',
  ]);
  await mysql.start();
  await withConnection(mysql.url, (connection) => connection.query("ALTER USER 'daymark'@'127.0.0.1' REQUIRE SSL"));
  const files = { pidFile: new PidFile(join(tls.dir, 'migration')), logFile: join(tls.dir, 'migration.log') };
  const secure = `${mysql.url}?ssl=true`;

  await expect(migrate(mysql.url, files)).rejects.toThrow('Access denied');
  await expect(migrate(secure, files)).rejects.toThrow('add ca=');
  await expect(migrate(`${secure}&ca=${tls.stranger}`, files)).rejects.toThrow('certificate');
  await expect(migrate(`${secure.replace('127.0.0.1', 'localhost')}&ca=${tls.ca}`, files)).rejects.toThrow('altnames');
  await migrate(`${secure}&ca=${tls.ca}`, files);

  const redisUrl = `rediss://${LOGIN}@127.0.0.1:${await startTlsRedis()}`;
  const deployment = await deploy(`${redisUrl}?ca=${tls.ca}`, { DATABASE_URL: `${secure}&ca=${tls.ca}` });
  expect(await checkIn(await deployment.start())).toBe(201);
  const env = { REDIS_URL: redisUrl, DATABASE_URL: secure, NODE_EXTRA_CA_CERTS: tls.ca };
  expect(await checkIn(await deployment.spawn({ env }))).toBe(200);

  const dump = async (url) => text((await DatabaseTools.obtain(url, MYSQL, new AbortController().signal)).dump());
  expect(await dump(`${secure}&ca=${tls.ca}`)).toContain('CREATE TABLE `member`');
  for (const url of [secure, `${secure}&ca=${tls.stranger}`]) await expect(dump(url)).rejects.toThrow(/SSL|TLS/);
}, 120_000);
