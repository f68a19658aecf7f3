import type { Ending } from '../final-state';
import { dateOf, DRAW } from '../scenario';
import { entriesOf, ofKind, type Case, type Findings } from './findings';

export function* checkStock(stock: number, listed: Ending['items'], cases: readonly Case[]): Findings {
  const entries = cases.flatMap(entriesOf);
  const given = entries.filter(({ item }) => item === DRAW.item).length;
  const draws = ofKind(entries, 'daily').filter(({ points }) => points === DRAW.points).length;
  // Only a very short run can have some left.
  const mustRunOut = (draws * DRAW.percent) / 100 > 1.5 * stock + 15;
  if (given > stock || (given < stock && mustRunOut))
    yield ['stock', `${draws} draws gave ${given}, of a stock of ${stock}`];
  if (listed.length !== 1 || listed[0].stock !== stock || listed[0].given !== given)
    yield ['stock', `the ledgers have ${given} of ${stock}, and the list ${JSON.stringify(listed)}`];

  for (const one of cases) {
    for (const { day, item } of [...one.checkIns, ...(one.guest?.checkIns ?? [])]) {
      if (item && !entriesOf(one).some((entry) => entry.item === item && entry.day === dateOf(day)))
        yield ['stock', `${one.userId} was told of one on ${dateOf(day)}, which is in no ledger`];
    }
  }
}
