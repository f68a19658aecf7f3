import type { Day, Entry, Fact } from '@daymark/rules';
import type { ByteReader, ByteWriter } from './bytes';

/** Stored by position: add new types at the end. */
const TYPES = [
  'counted',
  'entry',
  'freeze.used',
  'freeze.earned',
  'streak.broken',
  'streak.at_risk',
  'streak.restored',
  'points.expiring',
] as const;

const MADE_UP = 1;
const MULTIPLIED = 2;

export function writeFacts(out: ByteWriter, facts: readonly Fact[]): void {
  out.varint(facts.length);
  for (const fact of facts) {
    out.varint(TYPES.indexOf(fact.type));
    if (fact.type === 'entry') out.text(JSON.stringify(fact.entry));
    else out.signed(fact.day).varint(fact.type === 'points.expiring' ? fact.points : fact.streak);
    if (fact.type !== 'counted') continue;
    const { madeUp, daily, multiplier } = fact;
    out.varint((madeUp ? MADE_UP : 0) | (multiplier === undefined ? 0 : MULTIPLIED)).signed(daily ?? -1);
    if (multiplier !== undefined) out.varint(Math.round(multiplier * 10_000));
  }
}

export function readFacts(input: ByteReader): Fact[] {
  return input.list((): Fact => {
    const type = TYPES[input.varint()];
    if (type === undefined) throw new Error('A stored fact has an unknown type');
    if (type === 'entry') return { type, entry: JSON.parse(input.text()) as Entry };
    const day = input.signed() as Day;
    if (type === 'points.expiring') return { type, day, points: input.varint() };
    const streak = input.varint();
    if (type !== 'counted') return { type, day, streak };
    const flags = input.varint();
    const daily = input.signed();
    const multiplier = flags & MULTIPLIED ? input.varint() / 10_000 : undefined;
    return { type, day, madeUp: (flags & MADE_UP) !== 0, streak, daily: daily < 0 ? null : daily, multiplier };
  });
}
