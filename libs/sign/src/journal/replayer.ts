import { chunks, groupBy } from '@daymark/common';
import { Database } from '@daymark/database';
import { actOn, FastPath, MonthRepository, SlowPath, TombstoneRepository, type IsBuried } from '@daymark/member';
import type { Position } from '@daymark/outbox';
import { Programs, type Program } from '@daymark/program';
import {
  isCounted,
  monthOf,
  NeedsHistory,
  Refusal,
  replayCheckIn,
  unchanged,
  type Member,
  type Outcome,
  type UserId,
} from '@daymark/rules';
import { Injectable, Logger } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import pLimit from 'p-limit';
import { Counter } from 'prom-client';
import { parseEntry, type JournalEntry } from './journal-entry';
import { REPLAYED_METRIC } from './journal.metrics';

const ENTRIES_AT_ONCE = 500;
/** Leaves half of the slow path to callers, who would otherwise wait behind a whole journal. */
const SLOW_AT_ONCE = 4;

type Replayed = Outcome & { readonly result: 'applied' | 'known' | 'buried' | 'refused' };

/** What one round knows: the tombstones, and each member's version from before those were read. */
interface Round {
  readonly program: Program;
  readonly isBuried: IsBuried;
  readonly versions: Map<UserId, number>;
  readonly note: (position: Position) => void;
  readonly stopping: AbortSignal;
}

/** Applies journal entries at their original instants. Applying one again changes nothing. */
@Injectable()
export class Replayer {
  private readonly logger = new Logger('Journal');
  private readonly inTurn = pLimit(SLOW_AT_ONCE);

  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly fastPath: FastPath,
    private readonly slowPath: SlowPath,
    private readonly months: MonthRepository,
    private readonly tombstones: TombstoneRepository,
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
      const programs = await this.programs.withKeys(byProgram.keys());
      for (const [key, entries] of byProgram) {
        stopping.throwIfAborted();
        const program = programs.get(key);
        if (program) await this.replayAll(entries, { program, note, stopping });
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

  private async replayAll(entries: readonly JournalEntry[], task: Omit<Round, 'isBuried' | 'versions'>): Promise<void> {
    const { program, note } = task;
    const byUser = groupBy(entries, ({ userId }) => userId);
    const userIds = [...byUser.keys()];
    const readVersion = async (userId: UserId): Promise<[UserId, number]> => {
      const { version, position } = await this.fastPath.run(actOn(program, userId), unchanged);
      note(position);
      return [userId, version];
    };
    const versions = new Map(await Promise.all(userIds.map(readVersion)));
    const isBuried = await this.database.use((sql) => this.tombstones.find(sql, program, userIds));
    const months = new Set(entries.flatMap(({ day }) => (day === undefined ? [] : monthOf(day))));
    const stored = await this.database.use((sql) => this.months.find(sql, program, userIds, [...months]));
    // Most of a file has usually reached MySQL. In an archived month, finding that out singly takes the slow path.
    const isStored = ({ userId, day, request, version = Infinity }: JournalEntry): boolean =>
      day !== undefined &&
      isCounted(stored.get(userId)?.months ?? [], day) &&
      (request.timeZone === undefined || (versions.get(userId) ?? 0) >= version);

    const replayInOrder = async (own: JournalEntry[]): Promise<void> => {
      for (const entry of own.sort((a, b) => a.now - b.now)) {
        const result = isStored(entry) ? 'known' : await this.replayOne(entry, { ...task, isBuried, versions });
        this.replayed.inc({ result });
      }
    };
    const failure = (await Promise.allSettled([...byUser.values()].map(replayInOrder))).find(
      ({ status }) => status === 'rejected',
    );
    if (failure?.status === 'rejected') throw failure.reason;
  }

  private async replayOne(
    entry: JournalEntry,
    { program, isBuried, versions, note, stopping }: Round,
  ): Promise<Replayed['result']> {
    const { userId } = entry;
    const act = actOn(program, userId, entry.by, entry.now);
    const decide = (member: Member, version: number, buried: IsBuried): Replayed => {
      if (buried(userId, entry.acceptedAt, entry.day)) return { ...unchanged(member), result: 'buried' };
      // A member who has got as far as this entry has made its move too, and may have moved on.
      const request =
        version >= (entry.version ?? Infinity) ? { ...entry.request, timeZone: undefined } : entry.request;
      try {
        const outcome = replayCheckIn(member, request, entry.day, act);
        if (buried(userId, entry.acceptedAt, outcome.day)) return { ...unchanged(member), result: 'buried' };
        return { ...outcome, result: outcome.status === 'checked_in' ? 'applied' : 'known' };
      } catch (error) {
        if (error instanceof Refusal) return { ...unchanged(member), result: 'refused' };
        throw error;
      }
    };

    try {
      const { outcome, version, position } = await this.fastPath.run(act, (member, found) => {
        // The change since may have been an undo or an erasure. The slow path reads the tombstones under its lock.
        if (found !== versions.get(userId)) throw new NeedsHistory();
        return decide(member, found, isBuried);
      });
      versions.set(userId, version);
      note(position);
      return outcome.result;
    } catch (error) {
      if (!(error instanceof NeedsHistory)) throw error;
      const { outcome } = await this.inTurn(() => {
        stopping.throwIfAborted();
        return this.slowPath.run(act, async ({ member, version }, sql) =>
          decide(member, version, await this.tombstones.find(sql, program, [userId])),
        );
      });
      return outcome.result;
    }
  }
}
