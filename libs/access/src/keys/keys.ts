import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Clock, CONFIG, freshRuns, within, type Config } from '@daymark/common';
import { DatabaseAway, Installation, LastKnown } from '@daymark/database';
import { briefly, unlessRedisIsAway } from '@daymark/program';
import { Task } from '@daymark/tasks';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { digestOf } from '../credential';
import { adminKey, serverKey, type Key, type StoredKey } from './key';
import { KeyMirror } from './key-mirror';
import { KeyRepository } from './key.repository';

const CATCH_UP_GAP_MS = 50;
const CATCH_UP_TIMEOUT_MS = 2000;

/** Every key, in memory, so that a request needs no MySQL. */
@Injectable()
export class Keys implements OnModuleInit {
  /** Reads what has changed in MySQL. Call it after a write, to see that write at once. */
  readonly refresh = freshRuns(() => this.reload());
  private readonly pacedRefresh = freshRuns(() => this.refreshAfterGap());
  private admin!: Key;
  private byId = new Map<string, Key>();
  private byDigest = new Map<string, Key>();
  private readonly droppedIds = new Set<string>();
  private nextCatchUpAt = 0;

  constructor(
    @Inject(CONFIG) private readonly config: Config,
    private readonly installation: Installation,
    private readonly repository: KeyRepository,
    private readonly mirror: KeyMirror,
    private readonly clock: Clock,
    private readonly lastKnown: LastKnown,
  ) {}

  async onModuleInit(): Promise<void> {
    const secret = this.config.DAYMARK_ADMIN_KEY;
    // The id changes with the admin key. It is keyed, because users can read it in their tokens and test guesses on it.
    const id = createHmac('sha256', this.installation.secret).update(`admin key:${secret}`).digest('base64url');
    this.admin = adminKey(id, digestOf(secret));
    if (this.lastKnown.isInUse) this.adopt(this.lastKnown.recall('keys') as StoredKey[]);
    else await this.refresh();
  }

  @Task('refresh-keys', 'Reads new and revoked keys', 400, 'main')
  poll(): Promise<void> {
    return this.refresh();
  }

  /** Leaves the later of the two stores' keys in both, and here. MySQL alone will do while Redis is away. */
  async reconcile(): Promise<void> {
    await this.mirror.sync().catch(unlessRedisIsAway);
    await this.refresh();
  }

  withId(id: string): Key | undefined {
    return this.byId.get(id);
  }

  withDigest(digest: string): Key | undefined {
    return this.byDigest.get(digest);
  }

  hasExpired({ expiresAt }: Key): boolean {
    return expiresAt <= this.clock.now();
  }

  /**
   * Call it before taking a key for unknown: another replica may just have made it. Anyone can cause this call, so
   * callers share one query, and the queries keep a gap.
   */
  catchUp(): Promise<void> {
    const timedOut = (): Error => new DatabaseAway(`no answer within ${CATCH_UP_TIMEOUT_MS} ms`);
    return within(CATCH_UP_TIMEOUT_MS, this.pacedRefresh(), timedOut);
  }

  private async refreshAfterGap(): Promise<void> {
    const waitMs = this.nextCatchUpAt - performance.now();
    if (waitMs > 0) await sleep(waitMs);
    this.nextCatchUpAt = performance.now() + CATCH_UP_GAP_MS;
    await this.refresh();
  }

  private async reload(): Promise<void> {
    const ids = [this.admin.id, ...(await this.repository.ids())];
    if (ids.length === this.byId.size && ids.every((id) => this.byId.has(id))) return;

    // Copies a change before it is used, or undoes one that comes from MySQL going back in time.
    await briefly(this.mirror.sync());
    let stored = await this.repository.list();
    if (stored.some(({ id }) => this.droppedIds.has(id))) {
      // That was too slow, or MySQL has gone back since.
      await this.mirror.sync().catch(unlessRedisIsAway);
      stored = await this.repository.list();
    }
    this.adopt(stored);
    this.lastKnown.keep('keys', () => stored);
  }

  private adopt(stored: readonly StoredKey[]): void {
    const keys = [this.admin, ...stored.map(serverKey)];
    for (const id of this.byId.keys()) this.droppedIds.add(id);
    for (const { id } of keys) this.droppedIds.delete(id);
    this.byId = new Map(keys.map((key) => [key.id, key]));
    this.byDigest = new Map(keys.map((key) => [key.digest, key]));
  }
}
