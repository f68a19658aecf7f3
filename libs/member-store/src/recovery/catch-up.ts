import { AuditLog } from '@daymark/audit';
import { ignore, Unavailable } from '@daymark/common';
import type { Sql } from '@daymark/database';
import { RECOVERED_METRIC, type Program } from '@daymark/program';
import { NEW_MEMBER, todayOf, type Day, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import type { Counter } from 'prom-client';
import { RedisSnapshotRepository } from '../audit/redis-snapshot.repository';
import { daysWithBitmaps, readRecord } from '../audit/snapshots';
import type { Change, LedgerEntry } from '../change';
import { NO_RECORD, NOT_STORED, type Stored } from '../codec/record';
import { HistoryRepository, type History } from '../mysql/history.repository';
import { LedgerRepository } from '../mysql/ledger.repository';
import { MemberRepository } from '../mysql/member.repository';
import { MonthRepository } from '../mysql/month.repository';
import { StateLoader } from '../mysql/state-loader';
import { TombstoneRepository } from '../mysql/tombstone.repository';
import type { Delivery } from '../outbox/outbox';
import type { Cursor } from '../outbox/position';
import type { Fencing } from '../redis/fence.repository';
import { place } from '../redis/placement';
import { Shards } from '../redis/shards';
import type { Held } from '../slow/member-transaction';
import { Subscribers } from '../subscribers';
import { bridge, needsBits, type Bridge, type Gap } from './bridge';
import { areSame, judge, type Expected } from './judge';
import { erasedAtIn, type Receipt } from './receipt';
import { ReceiptRepository } from './receipt.repository';

type ReceiptsOf = ReadonlyMap<UserId, readonly Receipt[]>;

export interface CaughtUp {
  readonly held: readonly Held[];
  /** To run after the commit. */
  readonly committed?: Delivery['committed'];
}

interface Case {
  readonly history: History;
  readonly target: Stored;
  readonly record: Buffer;
  readonly receipts: readonly Receipt[];
  readonly isErased: boolean;
}

/** Gives MySQL back what it has lost of some members, as one change each. */
@Injectable()
export class CatchUp {
  constructor(
    private readonly shards: Shards,
    private readonly snapshots: RedisSnapshotRepository,
    private readonly receipts: ReceiptRepository,
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
    private readonly ledger: LedgerRepository,
    private readonly histories: HistoryRepository,
    private readonly tombstones: TombstoneRepository,
    private readonly states: StateLoader,
    private readonly subscribers: Subscribers,
    private readonly audit: AuditLog,
    @InjectMetric(RECOVERED_METRIC) private readonly recovered: Counter,
  ) {}

  /** Those whose rows are not as expected. A record that cannot be read is left to a repair. */
  async differing<T extends Expected>(
    sql: Sql,
    program: Program,
    expected: readonly T[],
  ): Promise<(T & { inMysql: Stored; inRedis: Stored })[]> {
    const userIds = expected.map(({ userId }) => userId);
    const rows = await this.members.records(sql, program, userIds);
    const read = (record: Buffer): Stored | null => (record.length === 0 ? NOT_STORED : readRecord(record));
    return expected.flatMap((one) => {
      const row = rows.get(one.userId) ?? NO_RECORD;
      if (row.equals(one.record)) return [];
      const [inMysql, inRedis] = [read(row), read(one.record)];
      return inMysql && inRedis && !areSame(inMysql, inRedis) ? { ...one, inMysql, inRedis } : [];
    });
  }

  /** Has an entry for each of the fenced members whose partition is recovering. */
  receiptsOfRecovering(
    program: Program,
    fencings: readonly Fencing[],
    cursors: readonly Cursor[],
  ): Promise<ReceiptsOf> {
    const partitions = new Set(cursors.flatMap(({ partition, isRecovering }) => (isRecovering ? partition : [])));
    const fences = fencings.flatMap(({ shard, fences }) => (partitions.has(shard.partition) ? fences : []));
    return this.receipts.find(
      program,
      fences.map(({ member }) => member.userId),
    );
  }

  /** Catches up those whom `receiptsOfRecovering` has named, and returns all with their rows as they are then. */
  async ofHeld(sql: Sql, program: Program, held: readonly Held[], receiptsOf: ReceiptsOf): Promise<CaughtUp> {
    const expected = held.flatMap(({ record, fence: { member, isRecordCurrent } }) =>
      receiptsOf.has(member.userId) ? { userId: member.userId, record, isRecordCurrent } : [],
    );
    if (expected.length === 0) return { held };
    const committed = await this.apply(sql, program, expected, receiptsOf);
    const userIds = held.map(({ fence }) => fence.member.userId);
    const rows = new Map((await this.members.find(sql, program, userIds)).map((row) => [row.userId, row]));
    return { held: held.map((one) => ({ ...one, row: rows.get(one.fence.member.userId) ?? NOT_STORED })), committed };
  }

  /** The caller holds the members' partitions, which are recovering. It runs what this returns after the commit. */
  async apply(
    sql: Sql,
    program: Program,
    expected: readonly Expected[],
    receiptsOf?: ReceiptsOf,
  ): Promise<Delivery['committed']> {
    const cases = await this.casesAmong(sql, program, expected, receiptsOf);
    const wanted = cases.map(({ history }) => ({ row: history, entries: 'all' as const }));
    const states = await this.states.load(sql, program, wanted);
    const ledgers = new Map(states.map(({ userId, entries }) => [userId, entries]));

    const erasures: Change[] = [];
    const gaps: (Gap & Pick<Case, 'record'>)[] = [];
    for (const one of cases) {
      const { userId } = one.history;
      const entries = ledgers.get(userId) ?? [];
      if (one.isErased) erasures.push(await this.erase(sql, program, one.history, entries));
      for (const { burial } of one.receipts) {
        if (burial?.heir !== undefined) await this.tombstones.bequeath(sql, program, userId, burial.heir, burial.at);
        else if (burial) await this.tombstones.add(sql, program, userId, burial.of, burial.at);
      }
      if (one.target.version === 0) continue;
      const gap = one.isErased
        ? { ...one, history: { ...NOT_STORED, userId, rewards: new Map() }, entries: [] }
        : { ...one, entries };
      gaps.push({ ...gap, bits: needsBits(gap) ? await this.bitsOf(program, userId) : [] });
    }
    const changes = await this.save(sql, program, gaps);

    // No facts: the events of what is restored here went out when it happened.
    const announcement = this.subscribers.announce([...erasures, ...changes]);
    await announcement.store(sql);
    return async () => {
      if (erasures.length > 0) this.recovered.inc({ what: 'erasure' }, erasures.length);
      if (changes.length > 0) this.recovered.inc({ what: 'member' }, changes.length);
      await announcement.committed();
    };
  }

  /** The members on whom Redis is ahead. */
  private async casesAmong(
    sql: Sql,
    program: Program,
    expected: readonly Expected[],
    given?: ReceiptsOf,
  ): Promise<Case[]> {
    const differing = await this.differing(sql, program, expected);
    const userIds = differing.map(({ userId }) => userId);
    const receiptsOf = given ?? (await this.receipts.find(program, userIds));
    const burialsOf = await this.tombstones.find(sql, program, userIds);
    const rows = differing.map(({ userId, inMysql }) => ({ ...inMysql, userId }));
    const histories = await this.histories.load(sql, program, rows);

    return differing.flatMap((one, index) => {
      const [receipts = [], isBuried] = [receiptsOf.get(one.userId), burialsOf(one.userId).isBuried];
      const erasedAt = erasedAtIn(receipts);
      const ahead = judge({ ...one, erasedAt, isBuried, hasRealClock: program.clock === null });
      if (ahead === 'mysql') return [];
      const isKnown = ({ burial }: Receipt): boolean =>
        burial !== undefined && isBuried(burial.at, burial.of === 'member' ? undefined : burial.of);
      return {
        history: histories[index] as History,
        target: one.inRedis,
        record: one.record,
        receipts: receipts.map((receipt) => (isKnown(receipt) ? { ...receipt, burial: undefined } : receipt)),
        isErased: ahead === 'erased',
      };
    });
  }

  private async erase(sql: Sql, program: Program, was: History, ledger: readonly LedgerEntry[]): Promise<Change> {
    const { userId, member: before } = was;
    await this.histories.remove(sql, program, userId, before);
    await this.audit.forget(sql, { program, userId });
    const gone = { after: NEW_MEMBER, version: 0, record: NO_RECORD, isErasure: true, erasedEntries: ledger } as const;
    return { program, userId, at: program.now(), by: '', before, facts: [], recovered: [], ...gone };
  }

  private async save(sql: Sql, program: Program, gaps: readonly (Gap & Pick<Case, 'record'>)[]): Promise<Change[]> {
    if (gaps.length === 0) return [];
    const at = program.now();
    const changes: Change[] = [];
    const bridges = new Map<UserId, Bridge>();
    for (const gap of gaps) {
      const { history, target, record } = gap;
      const { userId, member: before } = history;
      const made = bridge(gap, at, todayOf(target.member, at, program.rules));
      bridges.set(userId, made);
      const { after, recovered } = made;
      changes.push({
        program,
        userId,
        at,
        by: '',
        before,
        after,
        version: target.version,
        record,
        facts: [],
        recovered,
      });
      // A row is never saved over one of the same version.
      if (history.version === target.version) await this.members.remove(sql, program, userId);
    }
    await sql.$executeRaw(this.members.saving(changes));
    await this.months.replace(sql, program, bridges);
    await this.ledger.add(
      sql,
      [...bridges].flatMap(([userId, { rows }]) => rows.map((entry) => ({ program, userId, entry }))),
    );
    return changes;
  }

  /** Opening the shard could wait for the partition's row, which the caller holds. So a failure opens it for the retry. */
  private async bitsOf(program: Program, userId: UserId): Promise<readonly Day[]> {
    const { partition } = place(userId);
    const shard = this.shards.cached(program.key, partition);
    const found = shard && (await this.snapshots.inspect(shard, [userId], daysWithBitmaps(program)));
    if (found) return found.snapshots.flatMap(({ setDays }) => setDays);
    this.shards.open(program.key, partition).catch(ignore);
    throw new Unavailable('Redis has changed under this process.');
  }
}
