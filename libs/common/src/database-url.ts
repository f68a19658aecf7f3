import { BadUrl, decoded, hostOf, optionsOf, readAuthority, serverNameOf } from './url-parts';

const FORM = 'must look like mysql://user:password@host:3306/database';
const OPTIONS = ['ssl', 'ca', 'allowPublicKeyRetrieval', 'connection_limit'] as const;
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;
const DEFAULT_CONNECTION_LIMIT = '20';

export interface DatabaseAddress {
  /** In the driver's terms. */
  readonly connection: {
    readonly host: string;
    readonly port: number;
    readonly user: string;
    readonly password: string;
    readonly database: string;
    readonly ssl:
      false | { readonly host: string; readonly servername: string | undefined; readonly ca: string | undefined };
    readonly allowPublicKeyRetrieval: boolean;
  };
  readonly caFile: string | undefined;
  readonly connectionLimit: number;
}

/** Tells one database from another, whatever the account and the options. */
export function placeOfDatabase(url: string): string {
  const { host, port, database } = parseDatabaseUrl(url).connection;
  return `${host}:${port}/${database}`;
}

export function parseDatabaseUrl(text: string): DatabaseAddress {
  const url = URL.parse(text);
  if (url?.protocol !== 'mysql:' || url.hostname === '' || url.hash !== '') throw new BadUrl(FORM);
  if (url.pathname.length <= 1) throw new BadUrl('must end in the name of a database');
  const options = optionsOf(url.search, OPTIONS);
  const host = hostOf(url);
  const hasTls = isTrue('ssl', options.ssl);
  if (options.ca !== undefined && !hasTls) throw new BadUrl('must have ssl=true to use ca');
  const { connection_limit: limit = DEFAULT_CONNECTION_LIMIT } = options;
  if (!/^[1-9]\d{0,3}$/.test(limit)) throw new BadUrl('must give connection_limit as a number from 1 to 9999');
  return {
    connection: {
      host,
      port: Number(url.port || 3306),
      user: decoded(url.username),
      password: decoded(url.password),
      database: decoded(url.pathname.slice(1)),
      // Without `host`, Node would check the certificate of a server at an IP address against "localhost".
      ssl: hasTls && { host, servername: serverNameOf(host), ca: readAuthority(options.ca) },
      // Without TLS, the first login after MySQL restarts needs the server's key. Only on loopback can nobody swap it.
      allowPublicKeyRetrieval:
        isTrue('allowPublicKeyRetrieval', options.allowPublicKeyRetrieval) || LOOPBACK.test(host),
    },
    caFile: options.ca,
    connectionLimit: Number(limit),
  };
}

function isTrue(name: string, value = 'false'): boolean {
  if (value !== 'true' && value !== 'false') throw new BadUrl(`must give ${name} as true or false`);
  return value === 'true';
}
