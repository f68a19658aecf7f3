import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import type { PageProps } from './pages';

/** What anyone on any page should know. */
export function Notices({ settings: { startsOn, endsOn }, status: { today, stores } }: PageProps): ReactNode {
  const { t, date } = useLanguage();
  const notices = {
    red: [
      stores.redis === 'down' &&
        t(
          'Redis is away. Check-ins are queued and will count, and other changes must wait.',
          'Redis 不可用。签到会排队并在恢复后生效，其他操作需稍后再试。',
        ),
      stores.mysql === 'down' &&
        t(
          'MySQL is away. Check-ins go on, and other changes must wait.',
          'MySQL 不可用。签到照常进行，其他操作需稍后再试。',
        ),
    ],
    blue: [
      startsOn !== null &&
        today < startsOn &&
        t(`This program starts on ${date(startsOn)}.`, `活动将于${date(startsOn)}开始。`),
      endsOn !== null && today > endsOn && t(`This program ended on ${date(endsOn)}.`, `活动已于${date(endsOn)}结束。`),
    ],
  };
  return Object.entries(notices).flatMap(([color, texts]) =>
    texts.map(
      (text) =>
        text && (
          <Alert key={text} color={color}>
            {text}
          </Alert>
        ),
    ),
  );
}
