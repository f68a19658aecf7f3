import type { Schemas } from '@daymark/client';
import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { Row } from '../ui/paged-list';
import type { MemberProps } from './who';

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

const EARNED_KINDS = ['daily', 'milestone', 'weekly', 'monthly', 'outage', 'item'];
/** These are for a day that need not be the one on which they were booked. */
const DATED_KINDS = [...EARNED_KINDS, 'make_up', 'excuse', 'excuse_withdrawn', 'undo', 'zone_move'];

const PAYMENT_NAMES: Record<NonNullable<Entry['payWith']>, [string, string]> = {
  points: ['for points', '积分支付'],
  card: ['with a card', '使用补签卡'],
  external: ['paid in the app', '应用内支付'],
  free: ['free', '免费'],
};

interface Props extends MemberProps {
  readonly entry: Entry;
  readonly children?: ReactNode;
}

export function EntryRow({ entry, member, settings, children }: Props): ReactNode {
  const { t, number, days, instant } = useLanguage();
  const {
    kind,
    points,
    day,
    from = day,
    to = day,
    item,
    freezes,
    makeUpCards,
    multiplier,
    payWith,
    at,
    by,
    note,
  } = entry;
  const name = item === undefined ? undefined : settings.items[item]?.name;
  const subjects = [
    entry.user,
    entry.timeZone,
    entry.count !== undefined && `×${entry.count}`,
    entry.reason,
    (typeof name === 'object' ? name[t('en', 'zh')] : name) ?? item,
    freezes && t(`Freezes +${freezes}`, `保护卡 +${freezes}`),
    makeUpCards && t(`Make-up cards +${makeUpCards}`, `补签卡 +${makeUpCards}`),
  ].filter(Boolean);
  const details = [
    (at === undefined || DATED_KINDS.includes(kind)) && t(`For ${days(from, to)}`, `对应 ${days(from, to)}`),
    multiplier !== undefined && t(`multiplied by ${multiplier}`, `${multiplier} 倍`),
    payWith && t(...PAYMENT_NAMES[payWith]),
    !EARNED_KINDS.includes(kind) && by && t(`by ${by}`, `操作人 ${by}`),
    at && instant(at, member.timeZone),
    note && t(`Note: ${note}`, `备注：${note}`),
  ];
  const title = (
    <>
      {t(...KIND_NAMES[kind])}
      {subjects.map((subject, index) => (
        <Text key={index} span size="sm">
          {' · '}
          <bdi>{subject}</bdi>
        </Text>
      ))}
    </>
  );
  return (
    <Row title={title} details={details}>
      {children}
      {points !== 0 && (
        <Text size="sm" fw={600} c={points > 0 ? 'var(--good)' : undefined}>
          {points > 0 ? '+' : '−'}
          {number(Math.abs(points))}
        </Text>
      )}
    </Row>
  );
}
