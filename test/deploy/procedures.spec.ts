import { until } from '../support/api';
import { LOGIN, promoted } from '../support/cluster';
import { Traffic, useTopology } from '../support/cluster-traffic';

const { servers, deploy } = useTopology();
const urlOf = ({ host }) => `redis://${LOGIN}@${host}`;
const resetsOf = (replicas) => replicas.flatMap(({ logs }) => logs).filter((line) => line.includes('lost data'));

/** One replica at a time, each on its own data folder, with check-ins before and after. */
async function rollTo(server, deployment, traffic) {
  const stopped = [];
  for (const [index, replica] of [...traffic.replicas].entries()) {
    await traffic.send(100);
    await replica.stop();
    stopped.push(replica);
    traffic.replicas[index] = await deployment.start({ dataDir: replica.dataDir, env: { REDIS_URL: urlOf(server) } });
  }
  await traffic.served();
  await traffic.expectEachCountedOnce();
  return resetsOf([...stopped, ...traffic.replicas]);
}

test('moving by replication and FAILOVER needs no rebuild', async () => {
  const old = await servers.start();
  const deployment = await deploy(urlOf(old));
  const traffic = await Traffic.on(deployment);
  const next = await servers.startReplicaOf(old);
  await traffic.during(async () => {
    await until(() => old.admin.call('FAILOVER', 'TO', '127.0.0.1', next.store.port));
    await promoted(next);
  });
  expect(await rollTo(next, deployment, traffic)).toEqual([]);
});

test('moving to an empty server, once the old one is stopped, rebuilds each partition once', async () => {
  const [old, next] = [await servers.start(), await servers.start()];
  const deployment = await deploy(urlOf(old));
  const traffic = await Traffic.on(deployment);
  await traffic.during(() => old.store.kill());
  expect(await rollTo(next, deployment, traffic)).toHaveLength(16);
});

test('replicas on two live servers reset each other, but lose nothing', async () => {
  const [old, next] = [await servers.start(), await servers.start()];
  const deployment = await deploy(urlOf(old));
  const traffic = await Traffic.on(deployment);
  const { dataDir, stop } = traffic.replicas[1];
  await stop();
  traffic.replicas[1] = await deployment.start({ dataDir, env: { REDIS_URL: urlOf(next) } });
  await traffic.during(() => until(() => expect(resetsOf(traffic.replicas).length).toBeGreaterThan(48)));
  await old.store.kill();
  await rollTo(next, deployment, traffic);
});
