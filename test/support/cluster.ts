import { ignore } from '@daymark/common';
import { Redis } from 'ioredis';
import { until } from './api';
import { startRedis, type TestStore } from './stores';

const SLOTS = 16_384;
export const USER = 'daymark';
export const PASSWORD = 'p@ss/word,1';
export const LOGIN = `${USER}:${encodeURIComponent(PASSWORD)}`;

const SHARED_ACCOUNT = ['--user', USER, 'on', `>${PASSWORD}`, '~*', '&*', '+@all'];
const REPLICATION = ['--masteruser', USER, '--masterauth', PASSWORD, '--repl-diskless-sync-delay', '0'];
const CLUSTER = ['--cluster-enabled', 'yes', '--cluster-node-timeout', '3000', '--cluster-announce-ip', '127.0.0.1'];

export interface Server {
  readonly store: TestStore;
  readonly admin: Redis;
  readonly host: string;
}

/** Redis servers that share an account, so that they can replicate and form a Cluster. */
export class Servers {
  private readonly all: Server[] = [];

  async start(extraArgs: string[] = []): Promise<Server> {
    const store = await startRedis([...SHARED_ACCOUNT, ...REPLICATION, '--appendfsync', 'everysec', ...extraArgs]);
    const admin = new Redis(store.url, { retryStrategy: () => 50, maxRetriesPerRequest: null }).on('error', ignore);
    const server = { store, admin, host: `127.0.0.1:${store.port}` };
    this.all.push(server);
    return server;
  }

  async startReplicaOf(master: Server) {
    const replica = await this.start(['--replicaof', '127.0.0.1', String(master.store.port)]);
    await linked(replica);
    return replica;
  }

  /** The slots are split evenly between the masters. A further node replicates the first master. */
  async startCluster({ masters = 3, hasReplica = false, extraArgs = [] } = {}) {
    const nodes: Server[] = [];
    while (nodes.length < masters + Number(hasReplica)) nodes.push(await this.start([...CLUSTER, ...extraArgs]));
    for (const [index, { admin }] of nodes.entries()) {
      const edge = (part) => Math.floor((SLOTS * part) / masters);
      await admin.call('CLUSTER', 'SET-CONFIG-EPOCH', index + 1);
      if (index < masters) await admin.call('CLUSTER', 'ADDSLOTSRANGE', edge(index), edge(index + 1) - 1);
      for (const { store } of nodes.slice(0, index)) await admin.call('CLUSTER', 'MEET', '127.0.0.1', store.port);
    }
    if (hasReplica) {
      await until(async () => nodes[masters].admin.call('CLUSTER', 'REPLICATE', await idOf(nodes[0])));
      await linked(nodes[masters]);
    }
    for (const { admin } of nodes) {
      await until(async () => {
        expect(await admin.call('CLUSTER', 'INFO')).toContain('cluster_state:ok');
        if (hasReplica) expect(await admin.call('CLUSTER', 'NODES')).toContain('slave');
      });
    }
    return nodes;
  }

  async stop() {
    for (const { admin } of this.all) admin.disconnect();
    await Promise.all(this.all.splice(0).map(({ store }) => store.stop()));
  }
}

export const linked = ({ admin }: Server) =>
  until(async () => expect(await admin.info('replication')).toContain('master_link_status:up'));

export const promoted = ({ admin }: Server) =>
  until(async () => expect(await admin.info('replication')).toContain('role:master'), 40_000);

const idOf = ({ admin }: Server) => admin.call('CLUSTER', 'MYID') as Promise<string>;

/** The steps of `redis-cli --cluster reshard`, with few keys at a time so that the slot stays split for a while. */
export async function moveSlot(slot: number, from: Server, to: Server, halfway = async () => undefined) {
  const [fromId, toId] = [await idOf(from), await idOf(to)];
  await to.admin.call('CLUSTER', 'SETSLOT', slot, 'IMPORTING', fromId);
  await from.admin.call('CLUSTER', 'SETSLOT', slot, 'MIGRATING', toId);
  for (let round = 0; ; round++) {
    const keys = (await from.admin.call('CLUSTER', 'GETKEYSINSLOT', slot, 10)) as string[];
    if (keys.length === 0) break;
    await from.admin.call('MIGRATE', '127.0.0.1', to.store.port, '', 0, 5000, 'AUTH2', USER, PASSWORD, 'KEYS', ...keys);
    if (round === 0) await halfway();
  }
  for (const { admin } of [to, from]) await admin.call('CLUSTER', 'SETSLOT', slot, 'NODE', toId);
}
