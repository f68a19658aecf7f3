import { KNOWN_ZONES } from '@daymark/rules';

const spellings = new Map(KNOWN_ZONES.map((name) => [name.toLowerCase(), name]));

/** The proper spelling of an IANA zone name in any letter case, or undefined if there is no such zone. */
export function findZone(name: string): string | undefined {
  return spellings.get(name.toLowerCase());
}
