import { createHash } from 'node:crypto';
import type { Program } from '@daymark/program';
import { dailyKey, type Day, type Entry, type Fact, type Member, type Outcome, type UserId } from '@daymark/rules';

/** One step in a member's life, whichever path it took. */
export interface Change {
  readonly program: Program;
  readonly userId: UserId;
  /** On the program's clock. */
  readonly at: number;
  /** The name of the caller's key. */
  readonly by: string;
  readonly before: Member;
  readonly after: Member;
  readonly version: number;
  /** `after` as it is stored. */
  readonly record: Buffer;
  readonly facts: readonly Fact[];
  /** The member is erased: `after` is a new member, and nothing of them may be kept. With facts, they were merged. */
  readonly isErasure?: true;
  /** The whole ledger that an erasure deletes. */
  readonly erasedEntries?: readonly LedgerEntry[];
  /** Set where MySQL had lost changes, and gets their sum back from Redis: the entries that stand for them. */
  readonly recovered?: readonly LedgerEntry[];
}

export interface LedgerEntry extends Entry {
  readonly key: string;
  /** Orders the entries of one day. */
  readonly sequence: number;
  /** When it was booked, to the second. A daily reward from 7b4c624 may have neither of these. */
  readonly at?: number;
  readonly by?: string;
}

export type LedgerPosition = Pick<LedgerEntry, 'day' | 'sequence'>;

/** Settling alone is not worth a write: every read settles again. Boards and timed events go by the stored edition. */
export function isWorthStoring(before: Member, { member, facts, isNews = false }: Outcome): boolean {
  const isBehind = member.edition !== before.edition && (before.firstDay !== null || before.points > 0);
  return facts.length > 0 || isNews || member.zone !== before.zone || isBehind;
}

const FACTS_PER_VERSION = 1024;

/** The ledger entry that the fact at `index` of a change stands for. */
export function entryOf(
  { at, by, version }: Pick<Change, 'at' | 'by' | 'version'>,
  entry: Entry,
  index: number,
): LedgerEntry {
  const key = entry.key ?? `${entry.kind}:${at}:${version}:${index}`;
  // An entry with a time of its own is the calendar's doing, whoever's request came upon it.
  const author = entry.at === undefined && by !== '' ? by : undefined;
  const booked = { key, sequence: version * FACTS_PER_VERSION + index, at: toTheSecond(entry.at ?? at), by: author };
  return Object.assign({}, entry, booked);
}

/** The version of the member that an entry was written with. */
export function versionOf({ sequence }: LedgerEntry): number {
  return Math.floor(sequence / FACTS_PER_VERSION);
}

export function entriesOf(change: Change): LedgerEntry[] {
  return change.facts.flatMap((fact, index) => (fact.type === 'entry' ? entryOf(change, fact.entry, index) : []));
}

export function plainDailyEntry(
  day: Day,
  points: number,
  booked?: Pick<LedgerEntry, 'at' | 'by' | 'multiplier'>,
): LedgerEntry {
  return { key: dailyKey(day, 0), kind: 'daily', day, points, sequence: 0, ...booked };
}

/** The plain daily reward that a fact of a change pays, if any. */
export function plainDailyIn({ at, by }: Pick<Change, 'at' | 'by'>, fact: Fact): LedgerEntry | null {
  if (fact.type !== 'counted' || fact.daily === null) return null;
  return plainDailyEntry(fact.day, fact.daily, {
    at: toTheSecond(at),
    by: by || undefined,
    multiplier: fact.multiplier,
  });
}

export function toTheSecond(instant: number): number {
  return Math.floor(instant / 1000) * 1000;
}

/** Unique among all members of all programs. */
export function entryId(programKey: number, userId: UserId, key: string): string {
  return createHash('sha256').update(`${programKey}\n${userId}\n${key}`).digest('hex').slice(0, 32);
}

/** The key of the entry that takes back the excuse with this key. */
export function withdrawalKey(excuseKey: string): string {
  return excuseKey.replace('excuse:', 'excuse_withdrawn:');
}

export function latestFirst(a: LedgerPosition, b: LedgerPosition): number {
  return b.day - a.day || b.sequence - a.sequence;
}
