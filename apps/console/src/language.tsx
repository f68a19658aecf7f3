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
  /** In the reader's zone, unless another is given. */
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
      instant: (instant, timeZone) => formatInstant(Date.parse(instant), locale, timeZone),
    }),
    [isChinese, locale, setChinese],
  );
  return <LanguageContext value={language}>{children}</LanguageContext>;
}

/** A named zone goes by the service's rules, since a browser's may be older and put the instant on another day. */
function formatInstant(instant: number, locale: string, timeZone?: string): string {
  const style = { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' } as const;
  const rules = timeZone === undefined ? null : tz.zone(timeZone);
  if (rules === null) return new Date(instant).toLocaleString(locale, { ...style, timeZone });
  return new Date(instant - rules.utcOffset(instant) * 60_000).toLocaleString(locale, { ...style, timeZone: 'UTC' });
}
