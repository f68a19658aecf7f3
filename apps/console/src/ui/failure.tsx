import { DaymarkError } from '@daymark/client';
import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';

/** The service explains in English. */
const CHINESE_TITLES: Readonly<Record<string, string>> = {
  unreachable: '无法连接到 Daymark',
  unavailable: '服务暂时不可用',
  unauthorized: '密钥无效',
  forbidden: '此密钥没有权限',
  rate_limited: '请求过于频繁',
  invalid_request: '输入有误',
  program_not_found: '活动不存在',
  member_blocked: '该用户已被封禁',
  insufficient_points: '积分不足',
  day_not_missed: '这一天没有漏签',
  too_late: '已超过补签期限',
  make_up_limit: '本月补签次数已用完',
  no_card: '没有补签卡',
  freeze_limit: '保护卡已达上限',
  program_closed: '不在活动期内',
  key_name_taken: '已有同名密钥',
};

export function Failure({ error }: { error: Error | null }): ReactNode {
  const { t } = useLanguage();
  if (!error) return null;
  const title = error instanceof DaymarkError ? CHINESE_TITLES[error.code] : undefined;
  return (
    <Alert color="red" title={t('', title ?? '操作失败')} className="users-text">
      {error.message}
    </Alert>
  );
}
