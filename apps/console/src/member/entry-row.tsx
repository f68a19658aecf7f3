import type { Schemas } from '@daymark/client';
import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { Row } from '../ui/paged-list';

type Entry = Schemas['Entry'];

export const KIND_NAMES: Record<Entry['kind'], [string, string]> = {
  daily: ['Daily reward', '每日奖励'],
  milestone: ['Milestone', '里程碑奖励'],
  weekly: ['Weekly bonus', '周奖励'],
  monthly: ['Monthly bonus', '月度奖励'],
  outage: ['Outage bonus', '故障补偿'],
  item: ['Item', '奖品'],
  grant: ['Points granted', '发放积分'],
  spend: ['Points spent', '扣除积分'],
  freeze: ['Freeze', '保护卡'],
  make_up: ['Make-up', '补签'],
  make_up_cards: ['Make-up cards', '补签卡'],
  excuse: ['Excuse', '豁免'],
  excuse_withdrawn: ['Excuse taken back', '撤回豁免'],
  undo: ['Check-in undone', '撤销签到'],
  zone_move: ['Moved to another zone', '切换时区'],
  opening: ['Opening balance', '期初余额'],
  adjustment: ['Adjustment', '调整'],
  refund: ['Refund', '退回'],
  revoke: ['Revoked', '收回'],
  expiry: ['Expired', '过期'],
  merge: ['Merge', '合并'],
  block: ['Blocked', '封禁'],
  unblock: ['Unblocked', '解除封禁'],
};

const EARNED_KINDS = ['daily', 'milestone', 'monthly', 'outage'];

const PAYMENT_NAMES: Record<NonNullable<Entry['payWith']>, [string, string]> = {
  points: ['for points', '积分支付'],
  card: ['with a card', '使用补签卡'],
  external: ['paid in the app', '应用内支付'],
  free: ['free', '免费'],
};

export function EntryRow({
  entry,
  timeZone,
  children,
}: {
  entry: Entry;
  timeZone?: string;
  children?: ReactNode;
}): ReactNode {
  const { t, number, date, instant } = useLanguage();
  const { kind, points, day, reason, item, from, to, count, payWith, at, by } = entry;
  const subject = reason ?? item ?? entry.timeZone ?? count;
  const details = [
    from && to ? [...new Set([date(from), date(to)])].join(' – ') : date(day),
    payWith && t(...PAYMENT_NAMES[payWith]),
    !EARNED_KINDS.includes(kind) &&
      by &&
      at &&
      t(`by ${by}, ${instant(at, timeZone)}`, `由 ${by} 于 ${instant(at, timeZone)} 操作`),
  ];
  return (
    <Row
      title={
        <>
          {t(...KIND_NAMES[kind])}
          {subject !== undefined && (
            <Text span size="sm" className="users-text">
              {' '}
              · {subject}
            </Text>
          )}
        </>
      }
      details={details}
    >
      {children}
      {points !== 0 && (
        <Text size="sm" fw={600} c={points > 0 ? 'light-dark(#087f5b, #63e6be)' : undefined}>
          {points > 0 ? '+' : '−'}
          {number(Math.abs(points))}
        </Text>
      )}
    </Row>
  );
}
