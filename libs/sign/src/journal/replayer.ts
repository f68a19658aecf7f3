import { chunks, groupBy } from '@daymark/common';
import { MemberStore, type MemberState, type Position, type Step } from '@daymark/member-store';
import { contextFor, Programs, type Program } from '@daymark/program';
import { Locks } from '@daymark/redis';
import { isCounted, monthOf, NeedsHistory, unchanged, type UserId } from '@daymark/rules';
import { Injectable, Logger } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import { parseEntry, type JournalEntry } from './journal-entry';
import { REPLAYED_METRIC } from './journal.metrics';
import { needsOf, replayEntry, type Replayed } from './replay-entry';

const ENTRIES_AT_ONCE = 500;
/** Their live check-ins wait for the transaction. */
const MEMBERS_PER_TRANSACTION = 250;
const TURN_WAIT_MS = 10_000;

/** What one round knows: the tombstones, and each member's version from before those were read. */
interface Round {
  readonly program: Program;
  readonly inMysql: ReadonlyMap<UserId, MemberState>;
  readonly versions: Map<UserId, number>;
  readonly note: (position: Position) => void;
  readonly stopping: AbortSignal;
}

/** Applies journal entries at their original instants. Applying one again changes nothing. */
@Injectable()
export class Replayer {
  private readonly logger = new Logger('Journal');

  constructor(
    private readonly locks: Locks,
    private readonly programs: Programs,
    private readonly store: MemberStore,
    @InjectMetric(REPLAYED_METRIC) private readonly replayed: Counter,
  ) {}

  /** Returns how far MySQL must get before the lines can be forgotten. */
  async replay(lines: readonly string[], stopping: AbortSignal): Promise<Position[]> {
    const latest = new Map<string, Position>();
    const note = (position: Position): void => {
      const key = `${position.partition} ${position.term}`;
      if (position.offset >= (latest.get(key)?.offset ?? 0)) latest.set(key, position);
    };
    for (const part of chunks(lines.filter(Boolean), ENTRIES_AT_ONCE)) {
      const byProgram = groupBy(this.parse(part), ({ programKey }) => programKey);
      await this.programs.refresh();
      const programs = await this.programs.surelyWith([...byProgram.keys()]);
      for (const [key, entries] of byProgram) {
        stopping.throwIfAborted();
        const program = programs.get(key);
        if (!program) continue;
        // After an outage, replicas hold entries for the same members, and would keep taking them from each other.
        await this.locks.hold(`replay:${key}`, TURN_WAIT_MS, () =>
          this.replayAll(entries, { program, note, stopping }),
        );
      }
    }
    return [...latest.values()];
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
    const readVersion = async (userId: UserId): Promise<[UserId, number]> => {
      const { version, position } = await this.store.update(contextFor(program, userId), unchanged);
      note(position);
      return [userId, version];
    };
    const versions = new Map(await Promise.all(userIds.map(readVersion)));

    // Most of a file has usually reached MySQL. A record cannot tell that of an archived month.
    const months = new Set(entries.flatMap(({ day }) => (day === undefined ? [] : monthOf(day))));
    const states = await this.store.lookUp(program, userIds, { history: [...months], ...needsOf(entries) });
    const inMysql = new Map(states.map((state) => [state.userId, state]));
    const isStored = ({ userId, day, request, version = Infinity }: JournalEntry): boolean =>
      day !== undefined &&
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

  /** Replays one member's entries in order, and returns those from the first that needs the whole history. */
  private async replayInRedis(
    entries: JournalEntry[],
    { program, inMysql, versions, note }: Round,
  ): Promise<JournalEntry[]> {
    for (const [index, entry] of entries.entries()) {
      const { userId, by, now } = entry;
      const known = inMysql.get(userId) as MemberState;
      try {
        const { outcome, version, position } = await this.store.update(
          contextFor(program, userId, by, now),
          (member, found) => {
            // The change since may have been an undo or an erasure. In MySQL the tombstones are read under the row's lock.
            if (found !== versions.get(userId)) throw new NeedsHistory();
            return replayEntry(program, entry, { ...known, member, version: found });
          },
        );
        versions.set(userId, version);
        note(position);
        this.replayed.inc({ result: outcome.result });
      } catch (error) {
        if (error instanceof NeedsHistory) return entries.slice(index);
        throw error;
      }
    }
    return [];
  }

  /** One transaction for every member's first entry, one for their second, and so on. */
  private async replayInMysql(queues: readonly JournalEntry[][], { program, stopping }: Round): Promise<void> {
    for (let turn = 0; ; turn++) {
      const entries = queues.flatMap((own) => own[turn] ?? []);
      if (entries.length === 0) return;
      stopping.throwIfAborted();
      const steps = entries.map((entry): Step<Replayed> => ({
        context: contextFor(program, entry.userId, entry.by, entry.now),
        needs: needsOf([entry]),
        rule: (state) => replayEntry(program, entry, state),
      }));
      for (const { outcome } of await this.store.transactMany(steps)) this.replayed.inc({ result: outcome.result });
    }
  }
}
