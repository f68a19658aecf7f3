import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { ignore, Unavailable, within } from '@daymark/common';
import { Database, Installation } from '@daymark/database';
import { RedisAway, RedisStore, Script } from '@daymark/redis';
import { Injectable } from '@nestjs/common';
import putLua from './lua/put.lua';

export const RECOVERED_METRIC = 'mysql_recovered_total';
/** How often a mirror is compared with MySQL although neither is known to have changed. */
export const MIRROR_PAUSE_MS = 5000;

const PUT = new Script(putLua);
const BRIEFLY_MS = 300;
const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** A copy of the database has a mirror of its own, and a rollback on purpose begins an empty one. */
interface Identity {
  readonly owner: string;
  readonly era: bigint;
}

export class ChangeLost extends Unavailable {
  constructor() {
    super('MySQL has gone back in time, and has lost the change.');
  }
}

export function unlessRedisIsAway(error: unknown): void {
  if (!(error instanceof RedisAway)) throw error;
}

/** For work on a mirror that must neither fail nor hold up its caller while Redis is away. A task makes up for it. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  await within(BRIEFLY_MS, work, () => new Unavailable()).catch(ignore);
}

/**
 * Redis's copies of a few small things that MySQL decides, for when MySQL goes back in time. Of two revisions, the
 * higher one counts. The copies are sealed, so that access to Redis neither shows a secret nor makes a key.
 */
@Injectable()
export class Mirror {
  private identity: Identity | undefined;

  constructor(
    private readonly database: Database,
    private readonly redis: RedisStore,
    private readonly installation: Installation,
  ) {}

  /** By id. Drops what is left of other eras. */
  async revisions(name: string): Promise<Map<string, number>> {
    const { keys, prefix } = await this.shelf(name);
    const revisions = new Map<string, number>();
    for (const [field, revision] of Object.entries(await this.redis.use((client) => client.hgetall(keys[0])))) {
      if (field.startsWith(prefix)) revisions.set(field.slice(prefix.length), Number(revision));
      else await this.forget(keys, field);
    }
    return revisions;
  }

  async put(name: string, id: string, revision: number, copy: object = {}): Promise<void> {
    const { keys, prefix } = await this.shelf(name);
    await this.redis.run(PUT, keys, [prefix + id, revision, seal(copy, this.secretOf(name, prefix + id))]);
  }

  /** Null for a copy that is gone or has been tampered with, which then makes room for MySQL's. */
  async get(name: string, id: string): Promise<unknown> {
    const { keys, prefix } = await this.shelf(name);
    const sealed = await this.redis.use((client) => client.hgetBuffer(keys[1], prefix + id));
    const copy = sealed && unseal(sealed, this.secretOf(name, prefix + id));
    if (copy === null) await this.forget(keys, prefix + id);
    return copy;
  }

  async drop(name: string): Promise<void> {
    const { keys } = await this.shelf(name);
    await this.redis.use((client) => client.unlink(keys));
  }

  private async forget(keys: readonly string[], field: string): Promise<void> {
    await this.redis.use((client) => Promise.all(keys.map((key) => client.hdel(key, field))));
  }

  private async shelf(name: string): Promise<{ keys: [revisions: string, copies: string]; prefix: string }> {
    const { owner, era } = (this.identity ??= await this.database.use(async (sql) => ({
      ...(await this.installation.redisOwner(sql)),
      ...(await sql.installation.findFirstOrThrow({ select: { era: true } })),
    })));
    const key = this.redis.key(`mirror:{${owner}}:${name}`);
    return { keys: [key, `${key}:copies`], prefix: `${era}:` };
  }

  private secretOf(name: string, field: string): Buffer {
    return createHmac('sha256', this.installation.secret).update(`mirror\n${name}\n${field}`).digest();
  }
}

function seal(copy: object, secret: Buffer): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, secret, nonce);
  const body = Buffer.concat([cipher.update(JSON.stringify(copy)), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]);
}

function unseal(sealed: Buffer, secret: Buffer): unknown {
  try {
    const decipher = createDecipheriv(CIPHER, secret, sealed.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
    decipher.setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const body = sealed.subarray(NONCE_BYTES + TAG_BYTES);
    return JSON.parse(Buffer.concat([decipher.update(body), decipher.final()]).toString());
  } catch {
    return null;
  }
}
