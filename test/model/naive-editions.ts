import { dayText, NaiveCalendar, weekdayName } from './naive-calendar';

const CALENDAR_FIELDS = ['timeZone', 'dayStartsAt', 'restDays', 'endsOn'];

/** Every calendar that a program has had. A zone of null follows the program's. */
export class NaiveEditions {
  private readonly editions = [];

  constructor(settings) {
    this.change(settings, -Infinity);
  }

  get count() {
    return this.editions.length;
  }

  change(settings, since: number) {
    const same = (field) => String(settings[field]) === String(this.editions.at(-1)?.[field]);
    if (CALENDAR_FIELDS.every(same)) return;
    this.editions.push({ ...settings, since, clock: new NaiveCalendar(settings.dayStartsAt) });
  }

  /** The latest date that has begun under any of the first editions. */
  dayAt(instant: number, zone: string | null, count = this.count) {
    const begun = this.editions.slice(0, count).filter(({ since }) => since <= instant);
    return Math.max(
      ...begun.map(({ clock, timeZone }, index) => clock.dayAt(begun[index + 1]?.since ?? instant, zone ?? timeZone)),
    );
  }

  /** For a day that has not ended. */
  endOf(day: number, zone: string | null, count = this.count) {
    const { clock, timeZone } = this.editions[count - 1];
    return clock.endOf(day, zone ?? timeZone);
  }

  /** `zoneAt` gives the zone that the member had when the edition with this index began. */
  isOff(day: number, zoneAt: (index: number) => string | null, index = this.count - 1) {
    const { restDays, endsOn, since } = this.editions[index];
    const wasClosed = index < this.count - 1 && dayText(day) > (endsOn ?? '9');
    const saysOff = wasClosed || restDays.includes(weekdayName(day));
    if (index === 0) return saysOff;

    const zone = zoneAt(index);
    const [before, after] = [this.dayAt(since, zone, index), this.dayAt(since, zone, index + 1)];
    if (day > before) return saysOff || day < after;
    const isCutShort = () => this.endOf(day, zone, index + 1) < this.endOf(day, zone, index);
    return (day === before && (saysOff || isCutShort())) || this.isOff(day, zoneAt, index - 1);
  }
}
