import { formatInstant } from '@daymark/http';
import { entryOf, plainDailyIn, type LedgerEntry } from '@daymark/member-store';
import { formatDay, REWARD_KINDS, type Fact, type UserId } from '@daymark/rules';
import { showEntry } from '@daymark/views';
import { unpackChanges, type Batch, type FeedChange } from './batch';
import type { EventType, EventView } from './event.schemas';

/** An event before it is shown, which costs a hash for a ledger entry. */
export interface FeedEvent {
  readonly number: number;
  readonly userId: UserId;
  readonly at: number;
  readonly subject: Exclude<Fact, { type: 'entry' }> | { readonly type: 'entry'; readonly entry: LedgerEntry };
}

/** A day with a plain daily reward makes two events, and any other fact one. */
export function countEvents(facts: readonly Fact[]): number {
  let count = facts.length;
  for (const fact of facts) if (fact.type === 'counted' && fact.daily !== null) count++;
  return count;
}

function subjectsOf(change: FeedChange): FeedEvent['subject'][] {
  return change.facts.flatMap((fact, index): FeedEvent['subject'][] => {
    if (fact.type === 'entry') return [{ type: 'entry', entry: entryOf(change, fact.entry, index) }];
    const entry = plainDailyIn(change, fact);
    return entry ? [fact, { type: 'entry', entry }] : [fact];
  });
}

export function eventsIn({ firstNumber, changes }: Batch): FeedEvent[] {
  return unpackChanges(changes).flatMap((change) => {
    const { offset, userId, at } = change;
    return subjectsOf(change).map((subject, index) => ({ number: firstNumber + offset + index, userId, at, subject }));
  });
}

function entryType({ kind }: LedgerEntry): 'reward.paid' | 'ledger.entry' {
  return REWARD_KINDS.some((rewardKind) => rewardKind === kind) ? 'reward.paid' : 'ledger.entry';
}

export function typeOf({ subject }: FeedEvent): EventType {
  if (subject.type === 'entry') return entryType(subject.entry);
  return subject.type === 'counted' ? 'check_in' : subject.type;
}

export function eventId(programKey: number, { number, at }: FeedEvent): string {
  return `evt_${programKey}_${number}_${at.toString(36)}`;
}

export function numberInEventId(id: string): number | undefined {
  const digits = /^evt_\d+_(\d{1,16})_/.exec(id)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function showEvent(programKey: number, event: FeedEvent): EventView {
  const { userId, subject } = event;
  const id = eventId(programKey, event);
  const at = formatInstant(event.at);
  if (subject.type === 'entry') {
    return { id, type: entryType(subject.entry), at, userId, data: showEntry(programKey, userId, subject.entry) };
  }
  if (subject.type === 'points.expiring') {
    return { id, type: subject.type, at, userId, data: { points: subject.points, on: formatDay(subject.day) } };
  }
  const data = { day: formatDay(subject.day), streak: subject.streak };
  if (subject.type !== 'counted') return { id, type: subject.type, at, userId, data };
  return { id, type: 'check_in', at, userId, data: { ...data, madeUp: subject.madeUp } };
}
