import { Group, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { addDays } from '../days';
import { useLanguage } from '../language';
import { daysIn, monthAround, type Range } from './periods';

/** The most that the statistics take. */
const MAX_DAYS = 3660;

const lastDays =
  (count: number) =>
  (today: string): Range => ({ from: addDays(today, 1 - count), to: today });

const PRESETS = {
  week: ['Last 7 days', '近 7 天', lastDays(7)],
  thirty: ['Last 30 days', '近 30 天', lastDays(30)],
  quarter: ['Last 90 days', '近 90 天', lastDays(90)],
  month: ['This month', '本月', (today): Range => ({ from: monthAround(today).from, to: today })],
  lastMonth: ['Last month', '上月', (today): Range => monthAround(addDays(monthAround(today).from, -1))],
  year: ['This year', '今年', (today): Range => ({ from: `${today.slice(0, 4)}-01-01`, to: today })],
} satisfies Record<string, [string, string, (today: string) => Range]>;

type Preset = keyof typeof PRESETS;

/** The range is null while what is typed is none, so that no figures stand under days that they are not for. */
export function useRange(today: string, initial: Preset): [range: Range | null, picker: ReactNode] {
  const { t } = useLanguage();
  const [choice, setChoice] = useState<Preset | Range>(initial);
  const range = typeof choice === 'string' ? PRESETS[choice][2](today) : choice;
  const days = daysIn(range);
  const fault =
    (Number.isNaN(days) && t('Enter both days.', '请填写完整的起止日期。')) ||
    (days < 1 && t('The last day is before the first.', '结束日期早于开始日期。')) ||
    (days > MAX_DAYS && t('A range may span up to ten years.', '日期范围最长为十年。'));
  const presets = [
    ...Object.entries(PRESETS).map(([value, [english, chinese]]) => ({ value, label: t(english, chinese) })),
    { value: 'own', label: t('Other days', '自定义') },
  ];
  const dayInput = (end: keyof Range, label: string): ReactNode => (
    <TextInput
      type="date"
      aria-label={label}
      flex="1 1 8.5rem"
      max="9999-12-31"
      value={range[end]}
      error={fault !== false}
      onChange={({ target }) => setChoice({ ...range, [end]: target.value })}
    />
  );
  const picker = (
    <Stack gap={4} w="30rem" maw="100%">
      <Group gap="xs">
        <NativeSelect
          aria-label={t('Range', '日期范围')}
          flex="1 1 8rem"
          data={presets}
          value={typeof choice === 'string' ? choice : 'own'}
          onChange={({ target }) => setChoice(target.value === 'own' ? range : (target.value as Preset))}
        />
        <Group gap="xs" wrap="nowrap" flex="2 1 18rem">
          {dayInput('from', t('From', '开始'))}
          {dayInput('to', t('To', '结束'))}
        </Group>
      </Group>
      {fault && (
        <Text size="sm" c="var(--bad)" role="alert">
          {fault}
        </Text>
      )}
    </Stack>
  );
  return [fault ? null : range, picker];
}
