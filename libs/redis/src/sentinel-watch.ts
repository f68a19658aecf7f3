import { BackgroundLoop, ignore, type RedisAddress, type RedisHost } from '@daymark/common';
import { Redis } from 'ioredis';
import { serverOptions } from './client-options';
import { dropWhenSilent } from './silence';

const POLL_MS = 250;

/** Undefined if the sentinel does not know the name. */
export async function askForMaster(sentinel: Redis, masterName: string): Promise<RedisHost | undefined> {
  const reply = (await sentinel.call('SENTINEL', 'get-master-addr-by-name', masterName)) as [string, string] | null;
  return reply ? { host: reply[0], port: Number(reply[1]) } : undefined;
}

/**
 * Leaves a master as soon as a sentinel names another. The old one may take writes for many seconds more.
 * The detector of ioredis waits for one message instead, which it misses while it is reconnecting.
 */
export function watchSentinels(address: RedisAddress, client: Redis): () => Promise<void> {
  const { hosts, sentinel: settings } = address;
  if (!settings) return () => Promise.resolve();

  const stops = hosts.map((host) => {
    const sentinel = dropWhenSilent(new Redis(serverOptions(address, host, settings.login))).on('error', ignore);
    let known: string | undefined;
    const loop = new BackgroundLoop('Sentinel', POLL_MS, async () => {
      const master = await askForMaster(sentinel, settings.masterName).catch(ignore);
      // While it is still looking for a master, ioredis would take a disconnect for the end.
      if (!master || client.status !== 'ready') return;
      const named = `${master.host}:${master.port}`;
      const { remoteAddress = '', remotePort = 0 } = client.stream;
      // Only a change counts, since a sentinel that is cut off may name the old master for good.
      if (known !== undefined && named !== known && named !== `${remoteAddress}:${remotePort}`) client.disconnect(true);
      known = named;
    });
    loop.start();
    return (): Promise<void> => {
      sentinel.disconnect();
      return loop.stop();
    };
  });
  return async () => {
    await Promise.all(stops.map((stop) => stop()));
  };
}
