import { reservePort } from '../../apps/cli/src/system/ports';
import { until } from '../support/api';
import { LOGIN, promoted } from '../support/cluster';
import { Traffic, useTopology } from '../support/cluster-traffic';
import { journalsEmptied } from '../support/own-stores';
import { knowsReplica, MASTER_NAME, startSentinel } from '../support/sentinel';

const { servers, deploy } = useTopology();

/** The first sentinel in the URL is down. */
async function watchedPair() {
  const master = await servers.start();
  const replica = await servers.startReplicaOf(master);
  const sentinel = await startSentinel(servers, master.store.port);
  const hosts = `127.0.0.1:${await reservePort()},${sentinel.host}`;
  const url = `redis+sentinel://${LOGIN}@${hosts}/${MASTER_NAME}/2?sentinelPassword=${sentinel.password}`;
  const traffic = await Traffic.on(await deploy(url));
  await knowsReplica(sentinel);
  return { master, replica, sentinel, traffic };
}

test('a frozen master fails over to a stale replica, and nothing is lost', async () => {
  const { master, replica, traffic } = await watchedPair();
  await replica.admin.config('SET', 'masterauth', 'wrong');
  await master.admin.call('CLIENT', 'KILL', 'TYPE', 'replica');
  await traffic.served();
  await journalsEmptied(...traffic.replicas);

  await traffic.during(async () => {
    master.store.freeze();
    expect(new Set(await traffic.send())).toEqual(new Set(['queued']));
    await promoted(replica);
    await traffic.served();
  });
  await traffic.expectEachCountedOnce();
  expect(traffic.replicas.flatMap(({ logs }) => logs).join()).toContain('Redis has lost data');
  expect(await replica.admin.info('keyspace')).toMatch(/Keyspace\s+db2:/);
}, 120_000);

test('a master that is replaced while it still takes writes is left at once', async () => {
  const { master, replica, sentinel, traffic } = await watchedPair();
  // Otherwise the sentinel would demote it, and close its connections.
  await master.admin.call('ACL', 'SETUSER', 'daymark', '-slaveof', '-replicaof');

  await traffic.during(async () => {
    await until(() => sentinel.admin.call('SENTINEL', 'FAILOVER', MASTER_NAME));
    await promoted(replica);
    await until(async () => expect(await master.admin.call('CLIENT', 'LIST')).not.toContain(' db=2 '));
    await traffic.served();
  });
  await traffic.expectEachCountedOnce();
  expect(await master.admin.info('replication')).toContain('role:master');
}, 120_000);
