import { ConfigError, parseRedisUrl, type RedisAddress, type RedisHost } from '@daymark/common';
import { Redis, type RedisOptions } from 'ioredis';
import { serverOptions } from './client-options';
import { describeRefusal, isRefusal } from './refusals';
import { askForMaster } from './sentinel-watch';
import { factsOf, faultOf } from './server-facts';
import { dropWhenSilent } from './silence';

/**
 * Asks the servers in the URL what they are. One that answers, but cannot be used, fails the start.
 * If none answers, that is an outage, and the URL is taken at its word.
 */
export async function surveyRedis(url: string): Promise<RedisAddress> {
  const address = parseRedisUrl(url);
  const { login, db } = address;
  const servers = address.sentinel ? await mastersOf(address, address.sentinel) : address.hosts;
  const answers = await Promise.all(
    servers.map((server) => ask('Redis', { ...serverOptions(address, server, login), db }, factsOf)),
  );
  const found = answers.filter((facts) => facts !== undefined);
  const isCluster = address.topology === 'standalone' && found[0]?.mode === 'cluster';
  const surveyed: RedisAddress = isCluster ? { ...address, topology: 'cluster' } : address;
  for (const facts of found) {
    const fault = faultOf(facts, surveyed);
    if (fault) throw new ConfigError(fault);
  }
  return surveyed;
}

async function mastersOf(
  address: RedisAddress,
  { masterName, login }: NonNullable<RedisAddress['sentinel']>,
): Promise<RedisHost[]> {
  const answers = await Promise.all(
    address.hosts.map((host) =>
      ask('the sentinel', serverOptions(address, host, login), async (sentinel) => ({
        master: await askForMaster(sentinel, masterName),
      })),
    ),
  );
  const master = answers.find((answer) => answer?.master)?.master;
  if (!master && answers.some(Boolean)) {
    throw new ConfigError(`The sentinels in REDIS_URL know no master named "${masterName}".`);
  }
  return master ? [master] : [];
}

/** Undefined if the server is away. */
async function ask<T>(
  what: string,
  options: RedisOptions,
  question: (server: Redis) => Promise<T>,
): Promise<T | undefined> {
  const server = new Redis({ ...options, lazyConnect: true, enableReadyCheck: false, retryStrategy: null });
  dropWhenSilent(server);
  // The cause comes as an event. The call itself learns only that the connection closed, or nothing.
  const errors: unknown[] = [];
  server.on('error', (error) => errors.push(error));
  const answer = await server
    .connect()
    .then(() => question(server))
    .catch((error: unknown) => void errors.push(error));
  server.disconnect();

  const refusal = errors.find(isRefusal);
  if (refusal === undefined) return answer;
  const place = `${options.host ?? ''}:${options.port ?? ''}`;
  throw new ConfigError(`Cannot use ${what} at ${place}: ${describeRefusal(refusal)}. ${adviceFor(refusal, what)}`);
}

function adviceFor({ code = '', message }: NodeJS.ErrnoException, what: string): string {
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') return "Add the certificate's name to REDIS_URL, as ?servername=name";
  if (code.startsWith('ERR_SSL_')) return 'Check that this port speaks TLS, and asks for no client certificate.';
  if (code !== '') return 'If a private authority signed its certificate, add ?ca=/path/to/ca.pem to REDIS_URL.';
  if (!/^(WRONGPASS|NOAUTH)/.test(message)) return 'Check REDIS_URL.';
  return `Check ${what === 'Redis' ? 'the user and the password' : 'sentinelPassword'} in REDIS_URL.`;
}
