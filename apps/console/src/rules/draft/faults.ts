import { DaymarkError } from '@daymark/client';
import { wordField } from '../../errors/wording';
import type { Translate } from '../../language';
import type { Settings } from '../settings';
import { pathTo, type Fault } from './field';

const FRACTIONS = /(weight|multiplier)$/i;

/** A number's field holds NaN while its text is no number. */
function unreadIn(value: unknown, path = ''): string[] {
  if (Number.isNaN(value)) return [path];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) =>
    unreadIn(part, pathTo(path, Array.isArray(value) ? Number(key) : key)),
  );
}

/** JSON would make such a number null, which may be a valid setting. */
export function isMistyped(settings: Settings): boolean {
  return unreadIn(settings).length > 0;
}

/** What is mistyped in the settings, or else what the service has against them. */
export function faultsIn(settings: Settings, refusal: Error | null | undefined, t: Translate): Fault[] {
  const mistyped = unreadIn(settings).map((path) => ({
    path,
    words: FRACTIONS.test(path)
      ? t('Needs a number such as 1.5', '请输入数字，如 1.5')
      : t('Needs a whole number', '请输入整数'),
  }));
  if (mistyped.length > 0 || !(refusal instanceof DaymarkError)) return mistyped;
  return refusal.errors.map((error) => ({ path: error.field, words: wordField(error, t) }));
}
