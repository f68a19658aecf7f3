import { ZONE_NAMES } from './zone-names';

const spellings = new Map(ZONE_NAMES.map((name) => [name.toLowerCase(), name]));

/** The proper spelling of an IANA zone name in any letter case, or undefined if there is no such zone. */
export function findZone(name: string): string | undefined {
  const listed = spellings.get(name.toLowerCase());
  if (listed !== undefined) return listed;
  // A zone that is newer than the list. Intl also takes offsets and abbreviations, which are not zones.
  if (!name.includes('/')) return undefined;
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
