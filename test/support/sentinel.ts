import { until } from './api';
import { PASSWORD, USER, type Server, type Servers } from './cluster';

export const MASTER_NAME = 'main';

/** One sentinel, which is its own quorum. It has a password of its own. */
export async function startSentinel(servers: Servers, masterPort: number, extraArgs: string[] = []) {
  const sentinel = await servers.start(['--appendonly', 'no', ...extraArgs, '--sentinel']);
  await sentinel.admin.call('SENTINEL', 'MONITOR', MASTER_NAME, '127.0.0.1', masterPort, 1);
  const settings = { 'auth-user': USER, 'auth-pass': PASSWORD, 'down-after-milliseconds': 3000 };
  await sentinel.admin.call('SENTINEL', 'SET', MASTER_NAME, ...Object.entries(settings).flat());
  return { ...sentinel, password: new URL(sentinel.store.url).password };
}

/** Waits until the sentinel has heard from a replica, and so could promote it. */
export const knowsReplica = ({ admin }: Server) =>
  until(async () => {
    const replicas = (await admin.call('SENTINEL', 'REPLICAS', MASTER_NAME)) as string[][];
    expect(replicas.flat().join(' ')).toMatch(/flags slave .*master-link-status ok/);
  }, 30_000);
