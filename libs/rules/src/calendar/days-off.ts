import type { Member } from '../member';
import { dayAt, endOf, isClearOfFormer, isWithinProgram, type Calendar, type Zone } from './calendar';
import { weekdayOf, type Day } from './days';

/**
 * Whether the calendar asks no check-in of a member on a day. Each day is judged by the edition under which it ended.
 * The days after the present end are not among them, since settling stops there.
 */
export function isDayOff(member: Member, day: Day, calendar: Calendar): boolean {
  for (let edition = calendar; ;) {
    const { former, since } = edition;
    const isOff = isOffIn(edition, day, edition === calendar);
    if (former === null || isClearOfFormer(day, edition)) return isOff;

    const zone = zoneUnder(member, former);
    const openAtChange = dayAt(since, zone, former);
    if (day >= openAtChange) {
      const end = endOf(day, zone, edition);
      if (day > openAtChange) return isOff || end <= since;
      // Nobody loses by the change: its day is off if it is cut short, or if either edition says so.
      if (isOff || end < endOf(day, zone, former)) return true;
    }
    edition = former;
  }
}

function isOffIn(edition: Calendar, day: Day, isPresent: boolean): boolean {
  if (edition.restDays.includes(weekdayOf(day))) return true;
  // Before the first edition's start lies only imported history, whose gaps are real.
  if (day < (edition.startsOn ?? day)) return edition.former !== null;
  return !isPresent && !isWithinProgram(day, edition);
}

/** The zone that the member had when an edition ended. */
function zoneUnder(member: Member, { edition }: Calendar): Zone {
  return (member.formerZones.find(({ leftUnder }) => leftUnder > edition) ?? member).zone;
}
