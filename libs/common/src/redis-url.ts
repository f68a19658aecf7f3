import { BadUrl, decoded, hostOf, optionsOf, readAuthority } from './url-parts';

const FORM =
  'must look like redis://:password@host:6379, redis+cluster://:password@host1:6379,host2:6379 or ' +
  'redis+sentinel://:password@host1:26379,host2:26379/master-name, with rediss for TLS';
// By hand, because `URL` takes only one host.
const PARTS = /^redis(s)?(?:\+(cluster|sentinel))?:\/\/(?:([^:/?#]*)(?::([^/?#]*))?@)?([^@/?#]+)(\/[^?#]*)?(\?[^#]*)?$/;
const TLS_OPTIONS = ['ca', 'servername'] as const;
const SENTINEL_OPTIONS = [...TLS_OPTIONS, 'sentinelUsername', 'sentinelPassword'] as const;

export interface RedisHost {
  readonly host: string;
  readonly port: number;
}

export interface RedisLogin {
  readonly username: string | undefined;
  readonly password: string | undefined;
}

export interface RedisAddress {
  readonly topology: 'standalone' | 'cluster' | 'sentinel';
  /** The server, some nodes of the Cluster, or the sentinels. */
  readonly hosts: readonly RedisHost[];
  readonly login: RedisLogin;
  readonly db: number;
  readonly tls: { readonly ca: string | undefined; readonly servername: string | undefined } | undefined;
  readonly sentinel: { readonly masterName: string; readonly login: RedisLogin } | undefined;
}

export function parseRedisUrl(text: string): RedisAddress {
  const [, secure, kind = 'standalone', username, password, hostList, path = '', query = ''] = PARTS.exec(text) ?? [];
  if (hostList === undefined) throw new BadUrl(FORM);
  const topology = kind as RedisAddress['topology'];
  const isSentinel = topology === 'sentinel';

  const hosts = hostList.split(',').map((host) => parseHost(host, isSentinel ? 26_379 : 6379));
  if (topology === 'standalone' && hosts.length > 1) {
    throw new BadUrl('must begin with redis+cluster:// or redis+sentinel:// to list several hosts');
  }

  const segments = path.split('/').filter(Boolean).map(decoded);
  const masterName = isSentinel ? segments.shift() : undefined;
  if (isSentinel && masterName === undefined) throw new BadUrl('must name the master after the hosts, as in /mymaster');
  const db = segments.join('/');
  if (!/^\d{0,9}$/.test(db)) throw new BadUrl('must give the database as a number, as in /0');
  if (topology === 'cluster' && Number(db) !== 0) throw new BadUrl('must use database 0 on a Cluster');

  const { ca, servername, sentinelUsername, sentinelPassword } = optionsOf(
    query,
    isSentinel ? SENTINEL_OPTIONS : TLS_OPTIONS,
  );
  if (!secure && (ca ?? servername) !== undefined) throw new BadUrl('must begin with rediss to use ca or servername');

  return {
    topology,
    hosts,
    login: { username: username && decoded(username), password: password && decoded(password) },
    db: Number(db),
    tls: secure ? { ca: readAuthority(ca), servername } : undefined,
    sentinel:
      masterName === undefined
        ? undefined
        : { masterName, login: { username: sentinelUsername, password: sentinelPassword } },
  };
}

function parseHost(text: string, defaultPort: number): RedisHost {
  const url = URL.parse(`redis://${text}`);
  if (!url?.hostname) throw new BadUrl(FORM);
  return { host: hostOf(url), port: Number(url.port || defaultPort) };
}
