import { addDays, addMonths, firstDayOf, formatMonth, monthOf, parseMonth, type Day } from '@daymark/rules';
import { LaunchError } from '../launch.error';
import type { KeyName } from './key-pattern';

/** The offset at which a bitmap has the first day of its month or year. */
export type FirstBit = 0 | 1;

/** One user's month or year in another system's Redis, with a bit for each day. */
export class UserBitmap {
  private readonly firstDay: Day;
  private readonly dayCount: number;

  constructor(
    readonly name: KeyName,
    private readonly bytes: Buffer,
  ) {
    const [year = '', month] = name.date.split('-');
    if (month !== undefined && !(Number(month) >= 1 && Number(month) <= 12))
      throw new LaunchError(`The key ${JSON.stringify(name.key)} has the month ${month}, and months run from 1 to 12.`);
    const firstMonth = parseMonth(`${year}-${month ?? '01'}`);
    this.firstDay = firstDayOf(firstMonth);
    this.dayCount = firstDayOf(addMonths(firstMonth, month === undefined ? 12 : 1)) - this.firstDay;
  }

  /** Only a count from 0 sets offset 0, and only a count from 1 sets offset 31 of a month with 31 days. */
  provenFirstBit(): FirstBit | undefined {
    for (const offset of offsetsIn(this.bytes)) {
      if (offset === 0) return 0;
      if (offset === this.dayCount) return 1;
    }
    return undefined;
  }

  /** Each month that has a day, as `YYYY-MM` and a bitmap with day 1 at offset 0. `reason` says why `firstBit` holds. */
  months(firstBit: FirstBit, reason: string): [month: string, bitmap: Buffer][] {
    const months = new Map<string, Buffer>();
    for (const offset of offsetsIn(this.bytes)) {
      if (offset < firstBit || offset - firstBit >= this.dayCount) {
        throw new LaunchError(
          `The key ${JSON.stringify(this.name.key)} has offset ${offset} set, but its ${this.dayCount} days are at ` +
            `the offsets ${firstBit} to ${this.dayCount - 1 + firstBit}, going by ${reason}. Nothing was imported.`,
        );
      }
      const day = addDays(this.firstDay, offset - firstBit);
      const month = formatMonth(monthOf(day));
      const bitmap = months.get(month) ?? Buffer.alloc(4);
      const bit = 2 ** (31 - (day - firstDayOf(monthOf(day))));
      bitmap.writeUInt32BE(bitmap.readUInt32BE() + bit);
      months.set(month, bitmap);
    }
    return [...months];
  }
}

/** The offsets that are set, counted as Redis does: from the top bit of the first byte. */
export function* offsetsIn(bytes: Buffer): Iterable<number> {
  for (const [index, byte] of bytes.entries()) {
    for (let bit = 0; byte !== 0 && bit < 8; bit++) if (byte & (128 >> bit)) yield index * 8 + bit;
  }
}
