import { useLocalStorage } from '@mantine/hooks';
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
      instant: (instant, timeZone) =>
        new Date(instant).toLocaleString(locale, {
          dateStyle: 'medium',
          timeStyle: 'short',
          hourCycle: 'h23',
          timeZone,
        }),
    }),
    [isChinese, locale, setChinese],
  );
  return <LanguageContext value={language}>{children}</LanguageContext>;
}
