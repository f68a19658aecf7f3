import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '@daymark/common';
import { Database } from '@daymark/database';
import { Programs } from '@daymark/program';
import type { Day, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { Outbox } from '../outbox/outbox';
import { place } from '../redis/placement';
import { dayBitmapsFrom } from '../redis/shard';
import { Shards } from '../redis/shards';
import type { Audit, Mismatch, Suspect } from './audit';
import { Comparison } from './compare';
import { MysqlSnapshotRepository } from './mysql-snapshot.repository';
import { RedisSnapshotRepository, type RedisSnapshots } from './redis-snapshot.repository';
import type { MysqlSnapshot, RedisSnapshot } from './snapshots';

/** The wait before each closer look at members who keep changing. */
const LOOK_AFTER_MS = [0, 20, 100, 300];
/** A closer look waits for the outbox, so suspects are gathered for it. */
const SUSPECTS_PER_LOOK = 500;

export interface Examination {
  /** Members for whom this is false are left to another pass. */
  readonly isWanted?: (inMysql: MysqlSnapshot) => boolean;
  /** Members whose slot another has too. */
  readonly sharingSlots?: ReadonlySet<UserId>;
}

/**
 * Compares what was seen in Redis with MySQL. The two are read at different instants, so a difference only makes
 * a suspect. It is reported if it is there again in a MySQL snapshot before and after which Redis holds the same.
 */
@Injectable()
export class Examiner {
  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly outbox: Outbox,
    private readonly shards: Shards,
    private readonly redisSnapshots: RedisSnapshotRepository,
    private readonly mysqlSnapshots: MysqlSnapshotRepository,
  ) {}

  readRedis({ program }: Audit, userIds: readonly UserId[], days: readonly Day[]): Promise<RedisSnapshots[]> {
    return Promise.all(
      [...groupBy(userIds, (userId) => place(userId).partition)].map(([partition, ofPartition]) =>
        this.shards.within(program.key, partition, (shard) => this.redisSnapshots.inspect(shard, ofPartition, days)),
      ),
    );
  }

  /** Takes the first look, and returns at how many members. */
  async examine(audit: Audit, snapshots: readonly RedisSnapshot[], examination: Examination = {}): Promise<number> {
    const { isWanted = (): boolean => true, sharingSlots } = examination;
    const inMysqlOf = await this.readMysql(audit, snapshots);
    const wanted = snapshots.filter(({ userId }) => isWanted(inMysqlOf(userId)));
    for (const snapshot of wanted) {
      const { userId, state, slot } = snapshot;
      const { faults, days } = new Comparison(audit.range, inMysqlOf(userId), snapshot);
      const sharedSlot = slot !== null && sharingSlots?.has(userId) ? slot : undefined;
      if (faults.size === 0 && state !== 'fenced' && sharedSlot === undefined) continue;
      audit.suspects.push({ userId, days: slot === null ? [] : [...days], sharedSlot });
    }
    if (audit.suspects.length >= SUSPECTS_PER_LOOK) await this.judgeSuspects(audit);
    return wanted.length;
  }

  /** Clears or reports each member who awaits a closer look. */
  async judgeSuspects(audit: Audit): Promise<void> {
    let suspects = audit.suspects.splice(0);
    for (const [look, waitMs] of LOOK_AFTER_MS.entries()) {
      if (suspects.length === 0) return;
      await sleep(waitMs);
      suspects = await this.lookCloser(audit, suspects, look === LOOK_AFTER_MS.length - 1);
    }
  }

  /** Returns the suspects who changed meanwhile. At the last look, those are judged by MySQL alone. */
  private async lookCloser(audit: Audit, suspects: readonly Suspect[], isLast: boolean): Promise<Suspect[]> {
    const sharedSlots = new Map(suspects.map(({ userId, sharedSlot }) => [userId, sharedSlot]));
    const doubted = new Set(suspects.flatMap(({ days }) => days));
    const days = audit.bitmapDays.filter((day) => doubted.has(day));
    const taken = await this.readRedis(audit, [...sharedSlots.keys()], days);
    await Promise.all(
      taken.map(async ({ position }) => {
        if (!(await this.outbox.flush(position))) await this.outbox.flushPartition(position.partition);
      }),
    );
    const seen = taken.flatMap(({ snapshots }) => snapshots);
    const inMysqlOf = await this.readMysql(audit, seen);
    const steady = await this.steadyAmong(audit, seen, inMysqlOf);
    const keptDays = await this.stillKept(audit, days);

    const mismatches: Mismatch[] = [];
    for (const snapshot of seen.filter(({ userId }) => isLast || steady.has(userId))) {
      const { userId, value } = snapshot;
      const inMysql = inMysqlOf(userId);
      const slot = sharedSlots.get(userId) === snapshot.slot ? null : snapshot.slot;
      const inRedis = steady.has(userId) ? { ...snapshot, slot, askedDays: keptDays } : null;
      const { faults, days } = new Comparison(audit.range, inMysql, inRedis);
      if (faults.size === 0) continue;
      const valueInWrongSlot = faults.has('slot_invalid') && value !== null ? value : undefined;
      const unreadableRow = inMysql.row?.stored === null ? inMysql.row.record : undefined;
      mismatches.push({ userId, faults, days, valueInWrongSlot, unreadableRow });
    }
    await audit.onMismatches(mismatches);
    return suspects.filter(({ userId }) => !steady.has(userId));
  }

  /** The members of whom Redis still holds what was seen. */
  private async steadyAmong(
    audit: Audit,
    seen: readonly RedisSnapshot[],
    inMysqlOf: (userId: UserId) => MysqlSnapshot,
  ): Promise<Set<UserId>> {
    const lookAgain = async (userIds: readonly UserId[]): Promise<RedisSnapshot[]> =>
      (await this.readRedis(audit, userIds, [])).flatMap(({ snapshots }) => snapshots);
    const was = new Map(seen.filter(({ state }) => state !== 'fenced').map((snapshot) => [snapshot.userId, snapshot]));
    // Absent twice is no proof, since a member can come and be erased in between. Their locked row rules that out.
    const lacking = new Set(
      seen.filter(({ userId, state }) => state === 'absent' && inMysqlOf(userId).row).map(({ userId }) => userId),
    );
    const now = await lookAgain([...was.keys()].filter((userId) => !lacking.has(userId)));
    if (lacking.size > 0) {
      const underLock = await this.database.transaction(async (sql) =>
        lookAgain(await this.mysqlSnapshots.lockFreeRows(sql, audit.program, [...lacking])),
      );
      now.push(...underLock);
    }
    return new Set(now.filter((snapshot) => isSame(snapshot, was.get(snapshot.userId))).map(({ userId }) => userId));
  }

  /** The oldest bitmaps are dropped as the program's clock moves on. */
  private async stillKept({ program }: Audit, days: readonly Day[]): Promise<Day[]> {
    if (days.length === 0) return [];
    await this.programs.refresh();
    const from = dayBitmapsFrom(this.programs.cached(program.id) ?? program);
    return days.filter((day) => day >= from);
  }

  private readMysql(
    { program, range }: Audit,
    snapshots: readonly RedisSnapshot[],
  ): Promise<(userId: UserId) => MysqlSnapshot> {
    const userIds = snapshots.map(({ userId }) => userId);
    return this.database.transaction((sql) => this.mysqlSnapshots.find(sql, program, userIds, range), 'RepeatableRead');
  }
}

function isSame(a: RedisSnapshot, b: RedisSnapshot | undefined): boolean {
  return a.state === b?.state && a.slot === b.slot && a.record.equals(b.record);
}
