import { tz } from 'moment-timezone';
import { DAY_MS, MINUTE_MS } from './days';

/** The release of the IANA database that decides every day. Node's own copy ages, and differs between replicas. */
export const ZONE_RULES_VERSION: string = tz.dataVersion;

/** Names that IANA has dropped, which a program or a member may still have, each with the zone that took its place. */
const SUCCESSORS = new Map([
  ['Canada/East-Saskatchewan', 'America/Regina'],
  ['US/Pacific-New', 'America/Los_Angeles'],
  ['SystemV/AST4', 'Etc/GMT+4'],
  ['SystemV/EST5', 'Etc/GMT+5'],
  ['SystemV/CST6', 'Etc/GMT+6'],
  ['SystemV/MST7', 'Etc/GMT+7'],
  ['SystemV/PST8', 'Etc/GMT+8'],
  ['SystemV/YST9', 'Etc/GMT+9'],
  ['SystemV/HST10', 'Etc/GMT+10'],
  ['SystemV/AST4ADT', 'America/Halifax'],
  ['SystemV/EST5EDT', 'America/New_York'],
  ['SystemV/CST6CDT', 'America/Chicago'],
  ['SystemV/MST7MDT', 'America/Denver'],
  ['SystemV/PST8PDT', 'America/Los_Angeles'],
  ['SystemV/YST9YDT', 'America/Anchorage'],
]);

export const KNOWN_ZONES: readonly string[] = [...tz.names(), ...SUCCESSORS.keys()];

/** The package lists the changes of the clocks up to here. */
const LISTED_UNTIL = Date.UTC(2500, 0);
/** After 400 years, dates fall on the same weekdays again, and so the clocks change on the same dates. */
const CALENDAR_CYCLE_MS = 146_097 * DAY_MS;

/** Gives a function that tells how far the zone's clocks are ahead of UTC at an instant, in milliseconds. */
export function offsetsOf(zone: string): (instant: number) => number {
  const rules = tz.zone(SUCCESSORS.get(zone) ?? zone);
  if (rules === null) throw new RangeError(`The zone rules ${ZONE_RULES_VERSION} do not have ${zone}.`);
  return (instant) => {
    let listed = instant;
    while (listed >= LISTED_UNTIL) listed -= CALENDAR_CYCLE_MS;
    // The package counts minutes west, with a fraction where an old offset had seconds.
    return Math.round(-rules.utcOffset(listed) * MINUTE_MS);
  };
}
