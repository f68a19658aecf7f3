import { once } from 'node:events';
import { connect } from 'node:net';
import { Deployment } from '../support/deployment';

test('a connection that has sent nothing yet does not hold up a shutdown', async () => {
  const deployment = await Deployment.create();
  const { api } = await deployment.start();
  const silent = connect(Number(new URL(api.url).port), '127.0.0.1');
  await once(silent, 'connect');
  await api.ok('GET', '/v1/programs');
  await Promise.all([once(silent, 'close'), deployment.stop()]);
  expect(silent.readableEnded).toBe(true);
});
