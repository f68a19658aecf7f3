import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { ignore, parseDatabaseUrl } from '@daymark/common';
import { until } from '../support/api';
import { Deployment } from '../support/deployment';

test.each([
  ['rediss', ''],
  ['rediss+cluster', ''],
  ['rediss+sentinel', '/main'],
])('every connection of %s names its server', async (scheme, path) => {
  const names = [];
  // Hangs up on each TLS hello, which has the name in plain text. The client takes that for an outage.
  const server = createServer((socket) => {
    socket.on('error', ignore).once('data', (hello) => (names.push(hello.includes('localhost')), socket.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const deployment = await Deployment.create({ REDIS_URL: `${scheme}://localhost:${port}${path}` });
  await deployment.start();
  await until(() => expect(names.length).toBeGreaterThan(4));
  await deployment.stop();
  server.close();
  expect(new Set(names)).toEqual(new Set([true]));
});

test("MySQL's driver is given a host's name to send, and no address", () => {
  const sslOf = (host) => parseDatabaseUrl(`mysql://me@${host}/app?ssl=true`).connection.ssl;
  expect(sslOf('db.test')).toMatchObject({ servername: 'db.test' });
  expect(sslOf('127.0.0.1')).toEqual({ host: '127.0.0.1' });
});
