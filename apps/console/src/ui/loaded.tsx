import { DaymarkError } from '@daymark/client';
import { Skeleton, Stack, Text } from '@mantine/core';
import { createContext, use, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { isInconclusive } from '../network';
import { Failure } from './failure';
import { Empty } from './layout';

interface Props<Data> {
  readonly query: { readonly data: Data | undefined; readonly error: Error | null };
  readonly height?: number;
  readonly children: (data: Data) => ReactNode;
}

/** The code of the error that stands further up the page. */
const ToldAbove = createContext<string | undefined>(undefined);

/** Data that could not be read again stays, under the reason. A reason that all panels share is given once. */
export function Loaded<Data>({ query: { data, error }, height = 80, children }: Props<Data>): ReactNode {
  const { t } = useLanguage();
  const told = use(ToldAbove);
  if (data === undefined && !error) return <Skeleton height={height} />;
  const code = error instanceof DaymarkError ? error.code : undefined;
  const news = code !== undefined && code === told ? null : error;
  return (
    <Stack gap="md">
      <Failure error={news} />
      {isInconclusive(news) && (
        <Text size="sm" c="dimmed" mt={-8}>
          {data === undefined
            ? t('Trying again by itself.', '正在自动重试。')
            : t('What is below may be out of date. Trying again by itself.', '以下内容可能已过时，正在自动重试。')}
        </Text>
      )}
      {data === undefined ? (
        !news && <Empty>{t('Not loaded yet.', '尚未加载。')}</Empty>
      ) : (
        <ToldAbove value={code ?? told}>{children(data)}</ToldAbove>
      )}
    </Stack>
  );
}
