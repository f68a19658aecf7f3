import type { Schemas } from '@daymark/client';
import type { Language } from './language';

export type StreakUnit = Schemas['ProgramAnswer']['streakBy']['period'];

const CHINESE_UNITS = { day: '天', week: '周', month: '个月' };

/** A streak counts days, weeks or months, as its program says. */
export function lengthOf(count: number, unit: StreakUnit, { t, number }: Language): string {
  return `${number(count)} ${t(count === 1 ? unit : `${unit}s`, CHINESE_UNITS[unit])}`;
}
