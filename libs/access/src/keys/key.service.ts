import { randomUUID } from 'node:crypto';
import { Clock, ignore } from '@daymark/common';
import { formatInstant, pageOf, Problem } from '@daymark/http';
import { Injectable } from '@nestjs/common';
import { digestOf } from '../credential';
import { newSecret, type StoredKey } from './key';
import { KeyRepository } from './key.repository';
import type { KeyBody, KeyList, KeysQuery, KeyView, NewKeyAnswer } from './key.schemas';
import { Keys } from './keys';

function showKey({ id, name, access, programs, createdAt }: StoredKey): KeyView {
  return { id, name, access, programs, createdAt: formatInstant(createdAt) };
}

@Injectable()
export class KeyService {
  constructor(
    private readonly keys: Keys,
    private readonly repository: KeyRepository,
    private readonly clock: Clock,
  ) {}

  async list({ limit, cursor }: KeysQuery): Promise<KeyList> {
    const keys = await this.repository.list({ after: cursor, limit: limit + 1 });
    return pageOf(keys, limit, ({ name }) => name, showKey);
  }

  async create(body: KeyBody): Promise<NewKeyAnswer> {
    const secret = newSecret();
    const key = { ...body, id: randomUUID(), digest: digestOf(secret), createdAt: this.clock.now() };
    if (!(await this.repository.create(key))) {
      throw new Problem(409, 'key_name_taken', `There is already a key named "${body.name}".`);
    }
    // The key exists now, and this answer is the only chance to show it.
    await this.keys.refresh().catch(ignore);
    return { ...showKey(key), key: secret };
  }

  async revoke(id: string): Promise<void> {
    const wasThere = await this.repository.remove(id);
    await this.keys.refresh();
    if (!wasThere) throw new Problem(404, 'key_not_found', 'There is no key with this id. GET /v1/keys lists them.');
  }
}
