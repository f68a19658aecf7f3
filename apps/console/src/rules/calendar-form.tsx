import { Checkbox, MultiSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { addDays } from '../days';
import { useLanguage } from '../language';
import { Panel } from '../ui/layout';
import { ZoneInput } from '../ui/zone-input';
import { NumberField, type Draft } from './draft';

const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
const A_MONDAY = '2024-01-01';

export function CalendarForm({ settings, change, faultOf }: Draft): ReactNode {
  const { t, date } = useLanguage();
  const weekdays = WEEKDAYS.map((value, index) => ({
    value,
    label: date(addDays(A_MONDAY, index), { weekday: 'short' }),
  }));
  const text = (
    field: 'dayStartsAt' | 'remindAt' | 'startsOn' | 'endsOn',
    type: 'time' | 'date',
    label: string,
  ): ReactNode => (
    <TextInput
      type={type}
      label={label}
      value={settings[field] ?? ''}
      error={faultOf(field)}
      onChange={({ target }) => change({ [field]: target.value || null })}
    />
  );
  return (
    <Panel
      title={t('Calendar', '日历')}
      hint={t(
        'A change applies from now on. No day that has ended changes, and nobody loses a streak by it.',
        '修改从现在起生效：已结束的日子不变，也不会有人因此断签。',
      )}
    >
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <ZoneInput
          value={settings.timeZone}
          error={faultOf('timeZone')}
          onChange={(timeZone) => change({ timeZone })}
        />
        {text('dayStartsAt', 'time', t('A day starts at', '每日起点'))}
        <MultiSelect
          label={t('Rest days', '休息日')}
          data={weekdays}
          value={settings.restDays}
          error={faultOf('restDays')}
          onChange={(restDays) => change({ restDays })}
        />
        {text('remindAt', 'time', t('Reminder event at', '提醒事件时间'))}
        {text('startsOn', 'date', t('First day', '开始日期'))}
        {text('endsOn', 'date', t('Last day', '结束日期'))}
        <NumberField
          label={t('Days that a check-in may come late', '签到可迟报天数')}
          value={settings.lateDays}
          error={faultOf('lateDays')}
          onChange={(lateDays) => change({ lateDays })}
        />
      </SimpleGrid>
      <Checkbox
        label={t('Members may have time zones of their own', '允许成员使用自己的时区')}
        checked={settings.userTimeZones}
        onChange={({ target }) => change({ userTimeZones: target.checked })}
      />
    </Panel>
  );
}
