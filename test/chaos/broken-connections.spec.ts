import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { ignore } from '@daymark/common';
import { Database, DatabaseAway } from '@daymark/database';
import { ADMIN_KEY, until } from '../support/api';
import { Deployment } from '../support/deployment';

let deployment: Deployment;
beforeEach(async () => (deployment = await Deployment.create()));
afterEach(() => deployment.stop());

test('a MySQL connection that is reset in the middle of a query counts as an outage', async () => {
  const url = new URL(deployment.env.DATABASE_URL);
  const { hostname, port } = url;
  const resetter = createServer((client: Socket) => {
    const mysql = connect(Number(port), hostname).on('error', ignore);
    client.on('error', ignore).on('close', () => mysql.destroy());
    client.on('data', (bytes) => (bytes.includes('doomed') ? client.resetAndDestroy() : mysql.write(bytes)));
    mysql.pipe(client);
  });
  await once(resetter.listen(0, '127.0.0.1').unref(), 'listening');
  url.host = `127.0.0.1:${(resetter.address() as AddressInfo).port}`;
  const database = (await deployment.start({ env: { DATABASE_URL: url.href } })).app.get(Database);

  const query = (sql) => sql.$queryRaw`SELECT 'doomed'`;
  await expect(database.use(query)).rejects.toThrow(DatabaseAway);
  await expect(database.transaction(query)).rejects.toThrow(DatabaseAway);
  resetter.close();
});

test('a connection that falls idle during the shutdown does not hold it up', async () => {
  const { api, stop } = await deployment.start();
  const agent = new Agent({ keepAlive: true });
  const inFlight = request(`${api.url}/v1/programs/daily/users/ann/check-ins`, {
    method: 'POST',
    agent,
    headers: { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json', expect: '100-continue' },
  });
  await once(inFlight, 'continue');
  const { socket } = inFlight;
  const stopped = stop();
  await until(() => expect(fetch(`${api.url}/health/live`)).rejects.toThrow());
  const [response] = await once(inFlight.end('{}'), 'response');
  expect(response.resume().statusCode).toBe(201);

  await until(() => expect(socket.destroyed).toBe(true), 5000).finally(() => agent.destroy());
  await stopped;
});

test('a connection that never sent a request does not hold up the shutdown', async () => {
  const { api, stop } = await deployment.start();
  const unused = connect(Number(new URL(api.url).port), '127.0.0.1').on('error', ignore);
  await once(unused.resume(), 'connect');
  await api.ok('GET', '/health/live');
  const stopped = stop();
  await until(() => expect(unused.destroyed).toBe(true), 5000).finally(() => unused.destroy());
  await stopped;
});
