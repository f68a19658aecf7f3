import { Alert } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { useApi } from '../queries';
import type { MemberProps } from './who';

export function MemberNotices({ who, member, isBlank }: MemberProps & { isBlank: boolean | undefined }): ReactNode {
  const { t } = useLanguage();
  const [wasKnown, setKnown] = useState(false);
  if (isBlank === false && !wasKnown) setKnown(true);
  const blocks = useApi(
    'listLedger',
    { ...who, kind: ['block'], order: 'booked', limit: 1 },
    { enabled: member.blocked },
  );
  return (
    <>
      {member.stale && (
        <Alert color="yellow">
          {t('Redis is away, so the latest check-ins may be missing.', 'Redis 不可用，最新的签到可能缺失。')}
        </Alert>
      )}
      {member.blocked && (
        <Alert
          color="red"
          className="users-text"
          title={[t('Blocked', '已封禁'), blocks.data?.items[0]?.reason].filter(Boolean).join(' · ')}
        >
          {t(
            'This user cannot check in, buy or spend, and is on no leaderboard.',
            '该用户无法签到、购买或消费积分，也不会出现在排行榜上。',
          )}
        </Alert>
      )}
      {isBlank && (
        <Alert color={wasKnown ? 'teal' : 'blue'}>
          {wasKnown
            ? t("This member's days, points and ledger have been removed.", '该成员的签到、积分和流水已清除。')
            : t(
                'No days or points are stored under this id. The user is new, was erased or merged, or has another id.',
                '此 ID 下没有签到或积分记录：可能是新用户、已被删除或合并，也可能是 ID 有误。',
              )}
        </Alert>
      )}
    </>
  );
}
