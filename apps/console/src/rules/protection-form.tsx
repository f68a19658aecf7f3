import { Checkbox, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { Panel } from '../ui/layout';
import { NumberField, type Draft } from './draft';

export function ProtectionForm({ settings, change, faultOf }: Draft): ReactNode {
  const { t } = useLanguage();
  const { freezes, makeUp, rewards } = settings;
  const whole = <Group extends 'freezes' | 'makeUp'>(
    group: Group,
    field: keyof Draft['settings'][Group] & string,
    label: string,
  ): ReactNode => (
    <NumberField
      label={label}
      value={settings[group][field] as number | null}
      error={faultOf(`${group}.${field}`)}
      onChange={(value) => change({ [group]: { ...settings[group], [field]: value } })}
    />
  );
  return (
    <>
      <Panel
        title={t('Freezes', '保护卡')}
        hint={t('A freeze keeps a streak on a missed day.', '漏签当天自动使用，保住连签。')}
      >
        <SimpleGrid cols={{ base: 1, xs: 3 }}>
          {whole('freezes', 'max', t('Most held (0: off)', '持有上限（0 为关闭）'))}
          {freezes.max !== 0 && whole('freezes', 'price', t('Price in points', '价格（积分）'))}
          {freezes.max !== 0 && whole('freezes', 'earnEvery', t('Earned every … days', '每连签几天赠送'))}
        </SimpleGrid>
      </Panel>
      <Panel title={t('Make-ups', '补签')} hint={t('A make-up fills a missed day afterwards.', '事后补上漏签的日期。')}>
        <SimpleGrid cols={{ base: 1, xs: 3 }}>
          {whole('makeUp', 'maxPerMonth', t('Most a month (0: off)', '每月次数（0 为关闭）'))}
          {makeUp.maxPerMonth !== 0 && whole('makeUp', 'price', t('Price in points', '价格（积分）'))}
          {makeUp.maxPerMonth !== 0 && whole('makeUp', 'windowDays', t('Days back', '可补签天数'))}
        </SimpleGrid>
        <Checkbox
          label={t('A make-up pays the daily reward', '补签也发放每日奖励')}
          checked={makeUp.paysDaily}
          onChange={({ target }) => change({ makeUp: { ...makeUp, paysDaily: target.checked } })}
        />
      </Panel>
      <Panel
        title={t('Outages', '故障补偿')}
        hint={t('A check-in that had to wait for Redis can pay more.', 'Redis 故障期间排队的签到可获得额外奖励。')}
      >
        <NumberField
          label={t('Multiplier', '倍数')}
          w={160}
          value={rewards.outageMultiplier}
          error={faultOf('rewards.outageMultiplier')}
          onChange={(value) => change({ rewards: { ...rewards, outageMultiplier: value } })}
        />
      </Panel>
    </>
  );
}
