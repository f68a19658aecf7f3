import type { Entry, Fact, Outcome } from '../facts';
import type { Member } from '../member';
import { Refusal } from '../refusal';

/** Grants stop here, which leaves rewards room below 2^53. */
const MAX_GRANTED_BALANCE = 1e15;

/** The outcome of a request whose answer is one ledger entry. */
export interface Entered extends Outcome {
  readonly entry: Entry;
}

/** Writes an entry into the ledger and the balance, so that the two never differ. */
export function enter(member: Member, entry: Entry): Entered {
  const points = member.points + entry.points;
  if (points < 0) {
    throw new Refusal(
      'insufficient_points',
      `This takes ${-entry.points} points, and the member has ${member.points}.`,
    );
  }
  if (entry.points > 0 && points > MAX_GRANTED_BALANCE) {
    throw new Refusal('points_limit', `A grant cannot raise a balance above ${MAX_GRANTED_BALANCE}.`);
  }
  return { member: { ...member, points }, facts: [{ type: 'entry', entry }], entry };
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
