import type { ConnectionOptions } from 'node:tls';
import { serverNameOf } from '@daymark/common';
import { SentinelConnector, type Redis, type RedisOptions, type SentinelAddress } from 'ioredis';

/** The TLS options for one server. A name from the URL wins. */
export function named(tls: ConnectionOptions | undefined, host = ''): ConnectionOptions | undefined {
  return tls && { ...tls, servername: tls.servername ?? serverNameOf(host) };
}

interface Internals {
  connectToSentinel: (sentinel: SentinelAddress, options?: RedisOptions) => Redis;
  resolveMaster: (sentinel: Redis) => Promise<{ host: string } | null>;
}

/** ioredis has one set of TLS options for all sentinels and one for all masters, so it cannot name each by itself. */
export class NamingConnector extends SentinelConnector {
  constructor(given: unknown) {
    const options = given as RedisOptions;
    const { tls } = options;
    super(options);
    const own = this as unknown as Internals;
    const [connectToSentinel, resolveMaster] = [own.connectToSentinel.bind(this), own.resolveMaster.bind(this)];
    own.connectToSentinel = (sentinel, more): Redis =>
      connectToSentinel(sentinel, { ...more, tls: named(tls, sentinel.host) });
    own.resolveMaster = async (sentinel): ReturnType<Internals['resolveMaster']> => {
      const master = await resolveMaster(sentinel);
      if (master) options.tls = named(tls, master.host);
      return master;
    };
  }
}
