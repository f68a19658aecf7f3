import { KNOWN_ZONES } from '@daymark/rules';
import { z } from 'zod';
import { addFault, fault } from './faults';

const spellings = new Map(KNOWN_ZONES.map((name) => [name.toLowerCase(), name]));

/** The proper spelling of an IANA zone name in any letter case, or undefined if there is no such zone. */
export function findZone(name: string): string | undefined {
  return spellings.get(name.toLowerCase());
}

export const TimeZone = z
  .string()
  .meta({ examples: ['Asia/Shanghai'] })
  .transform((name, context) => {
    const zone = findZone(name);
    if (zone === undefined) addFault(context, fault('not_a_zone', 'must be an IANA time zone, such as Asia/Shanghai'));
    return zone ?? z.NEVER;
  });
