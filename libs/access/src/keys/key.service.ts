import { randomUUID } from 'node:crypto';
import { AuditLog } from '@daymark/audit';
import { Clock, ignore } from '@daymark/common';
import { Database } from '@daymark/database';
import { formatInstant, invalidRequest, pageOf, Problem } from '@daymark/http';
import { ChangeLost } from '@daymark/program';
import { Injectable } from '@nestjs/common';
import { digestOf } from '../credential';
import { newSecret, type StoredKey } from './key';
import { KeyRepository } from './key.repository';
import type { KeyBody, KeyList, KeysQuery, KeyView, NewKeyAnswer } from './key.schemas';
import { Keys } from './keys';

function showKey({ id, name, access, programs, maxGrant, expiresAt, createdAt }: StoredKey): KeyView {
  const end = expiresAt === null ? null : formatInstant(expiresAt);
  return { id, name, access, programs, maxGrant, expiresAt: end, createdAt: formatInstant(createdAt) };
}

@Injectable()
export class KeyService {
  constructor(
    private readonly keys: Keys,
    private readonly repository: KeyRepository,
    private readonly clock: Clock,
    private readonly database: Database,
    private readonly audit: AuditLog,
  ) {}

  async list({ limit, cursor }: KeysQuery): Promise<KeyList> {
    const keys = await this.repository.list({ after: cursor, limit: limit + 1 });
    return pageOf(keys, limit, ({ name }) => name, showKey);
  }

  async create(body: KeyBody, by: string): Promise<NewKeyAnswer> {
    if (body.expiresAt !== null && body.expiresAt <= this.clock.now()) {
      throw invalidRequest({ field: 'expiresAt', code: 'not_in_future', message: 'must be in the future' });
    }
    const secret = newSecret();
    const key = { ...body, id: randomUUID(), digest: digestOf(secret), createdAt: this.clock.now() };
    const { id: keyId, createdAt, ...terms } = showKey(key);
    // A change must not build on keys that have gone back in time.
    await this.keys.reconcile();
    await this.database.transaction(async (sql) => {
      if (!(await this.repository.create(sql, key))) {
        throw new Problem(409, 'key_name_taken', `There is already a key named "${body.name}".`, {
          params: { name: body.name },
        });
      }
      await this.audit.record(sql, { by, action: 'key.created', details: { keyId, ...terms } });
    });
    // This answer is the only chance to show the key, so it is held back only if the key is surely gone.
    if (await this.keys.reconcile().then(() => !this.keys.withId(key.id), ignore)) throw new ChangeLost();
    return { ...showKey(key), key: secret };
  }

  async revoke(id: string, by: string): Promise<void> {
    await this.keys.reconcile();
    const wasThere = await this.database.transaction(async (sql) => {
      const name = await this.repository.remove(sql, id);
      if (name === undefined) return false;
      await this.audit.record(sql, { by, action: 'key.revoked', details: { keyId: id, name } });
      return true;
    });
    await this.keys.reconcile();
    if (!wasThere) throw new Problem(404, 'key_not_found', 'There is no key with this id. GET /v1/keys lists them.');
    if (this.keys.withId(id)) throw new ChangeLost();
  }
}
