import { useLocalStorage } from '@mantine/hooks';
import { tz } from 'moment-timezone';
import { createContext, use, useEffect, useMemo, type ReactNode } from 'react';

export type Translate = (english: string, chinese: string) => string;

export interface Language {
  /** Each text stands in both languages where it is used, so neither can lack one. */
  readonly t: Translate;
  readonly toggle: () => void;
  readonly number: (value: number) => string;
  /** Takes `YYYY-MM-DD` or `YYYY-MM`. */
  readonly date: (date: string, parts?: Intl.DateTimeFormatOptions) => string;
  readonly days: (from: string, to: string) => string;
  /** In the reader's zone, unless another is given. It names its offset from UTC. */
  readonly instant: (instant: string, timeZone?: string) => string;
}

const LanguageContext = createContext<Language | null>(null);

export function useLanguage(): Language {
  return use(LanguageContext) as Language;
}

export function LanguageProvider({ children }: { children: ReactNode }): ReactNode {
  const [isChinese, setChinese] = useLocalStorage({
    key: 'daymark-chinese',
    defaultValue: navigator.language.startsWith('zh'),
    getInitialValueInEffect: false,
  });
  const locale = isChinese ? 'zh-CN' : 'en';
  useEffect(() => {
    document.documentElement.lang = locale;
  }, [locale]);

  const language = useMemo(
    (): Language => ({
      t: (english, chinese) => (isChinese ? chinese : english),
      toggle: () => setChinese(!isChinese),
      number: (value) => value.toLocaleString(locale),
      date: (date, parts = { dateStyle: 'medium' }) =>
        new Date(date).toLocaleDateString(locale, { ...parts, timeZone: 'UTC' }),
      days: (from, to) =>
        [...new Set([from, to])]
          .map((day) => new Date(day).toLocaleDateString(locale, { dateStyle: 'medium', timeZone: 'UTC' }))
          .join(' – '),
      instant: (instant, timeZone) => formatInstant(Date.parse(instant), locale, timeZone),
    }),
    [isChinese, locale, setChinese],
  );
  return <LanguageContext value={language}>{children}</LanguageContext>;
}

/** A named zone goes by the service's rules, since a browser's may be older and put the instant on another day. */
function formatInstant(instant: number, locale: string, timeZone?: string): string {
  const rules = timeZone === undefined ? null : tz.zone(timeZone);
  const minutes = -Math.round(rules?.utcOffset(instant) ?? new Date(instant).getTimezoneOffset());
  const style = { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23', timeZone: 'UTC' } as const;
  return `${new Date(instant + minutes * 60_000).toLocaleString(locale, style)} ${formatOffset(minutes)}`;
}

function formatOffset(minutes: number): string {
  if (minutes === 0) return 'UTC';
  const [hours, rest] = [Math.floor(Math.abs(minutes) / 60), Math.abs(minutes) % 60];
  return `UTC${minutes > 0 ? '+' : '-'}${hours}${rest === 0 ? '' : `:${String(rest).padStart(2, '0')}`}`;
}
