import { chunks, groupBy, Unavailable } from '@daymark/common';
import { MemberStore, Outbox, type MemberState, type Position, type Step } from '@daymark/member-store';
import { contextFor, Programs, type Program } from '@daymark/program';
import { Locks, RedisAway } from '@daymark/redis';
import { CalendarOutdated, isCounted, monthOf, NeedsHistory, unchanged, type UserId } from '@daymark/rules';
import { Injectable, Logger } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import { parseEntry, type JournalEntry } from './journal-entry';
import { REPLAYED_METRIC } from './journal.metrics';
import { needsOf, repeats, replayEntry, type Replayed } from './replay-entry';

export const LINES_AT_ONCE = 500;
/** Their live check-ins wait for the transaction. */
const MEMBERS_PER_TRANSACTION = 250;
const TURN_WAIT_MS = 10_000;

/** What one round knows: the tombstones, and from before those were read, the version of each member whom Redis gave. */
interface Round {
  readonly program: Program;
  readonly inMysql: ReadonlyMap<UserId, MemberState>;
  readonly versions: Map<UserId, number>;
  readonly note: (position: Position) => void;
  readonly tell: (replayed: Replayed) => void;
  readonly stopping: AbortSignal;
}

/** The fast path gives up on a slow member as soon as a caller would. A transaction has the patience for them. */
function leaveToMysql(error: unknown): void {
  const isSlow = error instanceof Unavailable && !(error instanceof RedisAway);
  if (!isSlow && !(error instanceof NeedsHistory)) throw error;
}

/** Applies journal entries at their original instants. Applying one again changes nothing. */
@Injectable()
export class Replayer {
  private readonly logger = new Logger('Journal');

  constructor(
    private readonly locks: Locks,
    private readonly programs: Programs,
    private readonly store: MemberStore,
    private readonly outbox: Outbox,
    @InjectMetric(REPLAYED_METRIC) private readonly replayed: Counter,
  ) {}

  /** Takes up to `LINES_AT_ONCE` lines. True if MySQL now holds them all. */
  async replay(lines: readonly string[], stopping: AbortSignal): Promise<boolean> {
    const latest = new Map<string, Position>();
    const note = (position: Position): void => {
      const key = `${position.partition} ${position.term}`;
      if (position.offset >= (latest.get(key)?.offset ?? 0)) latest.set(key, position);
    };
    const inherited: JournalEntry[] = [];
    const tell = (replayed: Replayed): void => {
      this.replayed.inc({ result: replayed.result });
      if (replayed.inherited) inherited.push(replayed.inherited);
    };
    for (let waiting = this.parse(lines.filter(Boolean)); waiting.length > 0; waiting = inherited.splice(0)) {
      const byProgram = groupBy(waiting, ({ programKey }) => programKey);
      await this.programs.refresh();
      const programs = await this.programs.surelyWith([...byProgram.keys()]);
      for (const [key, entries] of byProgram) {
        stopping.throwIfAborted();
        const program = programs.get(key);
        if (!program) continue;
        // After an outage, replicas hold entries for the same members, and would keep taking them from each other.
        await this.locks
          .hold(`replay:${key}`, TURN_WAIT_MS, () => this.replayAll(entries, { program, note, tell, stopping }))
          .catch((error: unknown) => {
            throw error instanceof CalendarOutdated ? new Unavailable('The calendar changed during a replay.') : error;
          });
      }
    }
    return (await Promise.all([...latest.values()].map((position) => this.outbox.flush(position)))).every(Boolean);
  }

  private parse(lines: readonly string[]): JournalEntry[] {
    const entries = lines.flatMap((line) => parseEntry(line) ?? []);
    const torn = lines.length - entries.length;
    if (torn > 0) {
      this.logger.warn(`Skipped ${torn} torn lines, whose writes had not finished`);
      this.replayed.inc({ result: 'torn' }, torn);
    }
    return entries;
  }

  private async replayAll(entries: readonly JournalEntry[], task: Omit<Round, 'inMysql' | 'versions'>): Promise<void> {
    const { program, note } = task;
    const userIds = [...new Set(entries.map(({ userId }) => userId))];
    const versions = new Map<UserId, number>();
    const readVersion = async (userId: UserId): Promise<void> => {
      const { version, position } = await this.store.update(contextFor(program, userId), unchanged);
      note(position);
      // An erasure or a merge leaves a version of 0 as it is, so that one would not tell of them.
      if (version > 0) versions.set(userId, version);
    };
    await Promise.all(userIds.map((userId) => readVersion(userId).catch(leaveToMysql)));

    // Most of a file has usually reached MySQL. A record cannot tell that of an archived month.
    const months = new Set(entries.flatMap(({ day }) => (day === undefined ? [] : monthOf(day))));
    const states = await this.store.lookUp(program, userIds, { history: [...months], ...needsOf(entries) });
    const inMysql = new Map(states.map((state) => [state.userId, state]));
    const isStored = ({ userId, day, request, acceptedAt, version = Infinity }: JournalEntry): boolean =>
      day !== undefined &&
      !inMysql.get(userId)?.heirOf(acceptedAt) &&
      isCounted(inMysql.get(userId)?.member.months ?? [], day) &&
      (request.timeZone === undefined || (versions.get(userId) ?? 0) >= version);

    const unknown = entries.filter((entry) => !isStored(entry)).sort((a, b) => a.now - b.now);
    this.replayed.inc({ result: 'known' }, entries.length - unknown.length);
    const round = { ...task, inMysql, versions };
    const queues = [...groupBy(unknown, ({ userId }) => userId).values()];
    const left = await Promise.allSettled(queues.map((own) => this.replayInRedis(own, round)));
    const overtaken = left.flatMap((result) => {
      if (result.status === 'rejected') throw result.reason;
      return result.value.length > 0 ? [result.value] : [];
    });
    for (const part of chunks(overtaken, MEMBERS_PER_TRANSACTION)) await this.replayInMysql(part, round);
  }

  /** Replays one member's entries in order, and returns those from the first that Redis cannot decide. */
  private async replayInRedis(
    entries: JournalEntry[],
    { program, inMysql, versions, note, tell }: Round,
  ): Promise<JournalEntry[]> {
    for (const [index, entry] of entries.entries()) {
      const { userId, by, now } = entry;
      if (!versions.has(userId)) return entries;
      const known = inMysql.get(userId) as MemberState;
      try {
        const { outcome, version, position } = await this.store.update(
          contextFor(program, userId, by, now),
          (member, found) => {
            // The change since may have been an undo, an erasure or a merge. In MySQL the tombstones are read under the row's lock.
            if (found !== versions.get(userId)) throw new NeedsHistory();
            return replayEntry(program, entry, { ...known, member, version: found });
          },
        );
        versions.set(userId, version);
        note(position);
        tell(outcome);
      } catch (error) {
        leaveToMysql(error);
        return entries.slice(index);
      }
    }
    return [];
  }

  /** One transaction for every member's first entry, one for their next that is no repeat, and so on. */
  private async replayInMysql(queues: readonly JournalEntry[][], { program, tell, stopping }: Round): Promise<void> {
    for (let left = queues; left.length > 0;) {
      stopping.throwIfAborted();
      const entries = left.flatMap((own) => own[0] ?? []);
      const steps = entries.map((entry): Step<Replayed> => ({
        context: contextFor(program, entry.userId, entry.by, entry.now),
        needs: needsOf([entry]),
        rule: (state) => replayEntry(program, entry, state),
      }));
      const outcomes = (await this.store.transactMany(steps)).map(({ outcome }) => outcome);
      outcomes.forEach(tell);
      left = left.flatMap(([first, ...rest], index) => {
        const news = rest.filter(
          (entry) => !repeats(program, entry, first as JournalEntry, outcomes[index] as Replayed),
        );
        this.replayed.inc({ result: 'known' }, rest.length - news.length);
        return news.length > 0 ? [news] : [];
      });
    }
  }
}
