import { amend } from '../amend';
import type { Month } from '../calendar/days';
import type { Entry, Fact, Outcome } from '../facts';
import type { Member } from '../member';
import { Refusal } from '../refusal';
import { joinLots, splitLots } from './lots';

/** Grants stop here, which leaves rewards room below 2^53. */
const MAX_GRANTED_BALANCE = 1e15;

/** The outcome of a request whose answer is one ledger entry. */
export interface Entered extends Outcome {
  readonly entry: Entry;
}

/**
 * Writes an entry into the ledger and the balance, so that the two never differ. A credit's `lots` say when its points
 * expire. A debit takes those of the month `first`, then those that expire soonest, and its entry says which.
 */
export function enter(member: Member, entry: Entry, first: Month | null = null): Entered {
  const points = member.points + entry.points;
  if (points < 0) {
    throw new Refusal(
      'insufficient_points',
      `This takes ${-entry.points} points, and the member has ${member.points}.`,
      { needed: -entry.points, held: member.points },
    );
  }
  if (entry.points > 0 && points > MAX_GRANTED_BALANCE) {
    throw new Refusal('points_limit', `A grant cannot raise a balance above ${MAX_GRANTED_BALANCE}.`, {
      max: MAX_GRANTED_BALANCE,
    });
  }
  if (entry.points >= 0) return booked(amend(member, { points, lots: joinLots(member.lots, entry.lots ?? []) }), entry);
  const inOrder = member.lots.toSorted((a, b) => Number(b.through === first) - Number(a.through === first));
  const { taken, left } = splitLots(inOrder, -entry.points);
  return booked(
    amend(member, { points, lots: joinLots([], left) }),
    taken.length > 0 ? { ...entry, lots: taken } : entry,
  );
}

function booked(member: Member, entry: Entry): Entered {
  return { member, facts: [{ type: 'entry', entry }], entry };
}

/** A price as an entry's points. Plain negation would make -0 of a price of 0. */
export function debit(price: number): number {
  return 0 - price;
}

/** The same outcome with more said in its entry, such as a key. */
export function withEntryAs({ member, facts, entry: was }: Entered, entry: Entry): Entered {
  const isIt = (fact: Fact): boolean => fact.type === 'entry' && fact.entry === was;
  return { member, facts: facts.map((fact) => (isIt(fact) ? { type: 'entry', entry } : fact)), entry };
}
