import { Redis } from 'ioredis';
import { LOOPBACK, reservePort } from '../system/ports';
import { writePrivateFile } from '../system/private-files';
import { obtainBinary } from './binaries';
import { PrivateStore } from './private-store';
import { REDIS, VALKEY } from './products';

const PROBE_TIMEOUT_MS = 2000;

export class RedisStore extends PrivateStore {
  readonly name = 'Redis';

  get url(): string {
    return `redis://default:${this.password}@${LOOPBACK}:${this.port}`;
  }

  static async open(dir: string, extraArgs?: string[]): Promise<RedisStore> {
    const { path } = await obtainBinary([REDIS, VALKEY]);
    return new RedisStore({ dir, binary: path, extraArgs }, await reservePort());
  }

  protected prepare(): string[] {
    const settings = [
      `bind ${LOOPBACK}`,
      `port ${this.port}`,
      `requirepass ${this.password}`,
      'dir ./',
      'appendonly yes',
      'appendfsync always',
      'save ""',
      'maxmemory-policy noeviction',
      // A record with years of monthly expiries is longer than the default 64 bytes.
      'hash-max-listpack-value 512',
    ];
    writePrivateFile(this.path('redis.conf'), `${settings.join('\n')}\n`);
    return [this.path('redis.conf')];
  }

  protected async answers(): Promise<boolean> {
    const redis = new Redis(this.url, {
      lazyConnect: true,
      retryStrategy: () => null,
      enableReadyCheck: false,
      commandTimeout: PROBE_TIMEOUT_MS,
      disconnectTimeout: 0,
    });
    redis.on('error', () => undefined);
    try {
      await redis.connect();
      // Refused for as long as Redis is loading its data.
      await redis.ping();
      return true;
    } catch {
      return false;
    } finally {
      redis.disconnect();
    }
  }
}
