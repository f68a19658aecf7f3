import { SimpleGrid, Stack, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../../language';
import { REPEATS } from '../names';
import type { Rewards, Weekday } from '../settings';
import { ChoiceField, MomentField, NumberField, OPTIONAL, TextField, WeekdaysField } from './inputs';
import type { LineProps } from './lines';
import { cell, PointsCell, PrizeLine } from './prize-line';

const REACHES = { streak: ['Streak', '连签'], total: ['Days in all', '累计'] } as const;
const MONTH_GOALS = { some: ['At least', '签满'], all: ['Every day', '全勤'] } as const;

export function MilestoneLine(line: LineProps<Rewards['milestones'][number]>): ReactNode {
  const { t } = useLanguage();
  const { field, place } = line;
  const { streak, total, repeat = 'once', ...prize } = field.value;
  const reach = field.as<keyof typeof REACHES>(total === undefined ? 'streak' : 'total', (counter) =>
    field.set({ ...prize, [counter]: streak ?? total, repeat: repeat === 'every' ? repeat : undefined }),
  );
  const repeats = field.at('repeat');
  const { each_streak, ...forTotals } = REPEATS;
  return (
    <PrizeLine {...line}>
      <ChoiceField field={reach} choices={REACHES} {...cell(t('Counts', '条件'), place)} error={false} />
      <NumberField field={field.at(reach.value)} {...cell(t('Reaches', '达到'), place)} flex="1 1 3.5rem" />
      <ChoiceField
        field={repeats.as(repeat, (chosen) => repeats.set(chosen === 'once' ? undefined : chosen))}
        choices={reach.value === 'streak' ? REPEATS : forTotals}
        {...cell(t('Pays', '发放'), place)}
        flex="1 1 8.5rem"
      />
      <PointsCell field={field.at('points')} place={place} />
    </PrizeLine>
  );
}

export function WeeklyLine(line: LineProps<Rewards['weekly'][number]>): ReactNode {
  const { t } = useLanguage();
  return (
    <PrizeLine {...line}>
      <NumberField field={line.field.at('days')} {...cell(t('Days', '天数'), line.place, t('days', '天'))} />
      <PointsCell field={line.field.at('points')} place={line.place} />
    </PrizeLine>
  );
}

export function MonthlyLine(line: LineProps<Rewards['monthly'][number]>): ReactNode {
  const { t } = useLanguage();
  const days = line.field.at('days');
  const goal = days.as<keyof typeof MONTH_GOALS>(days.value === 'all' ? 'all' : 'some', (chosen) =>
    days.set(chosen === 'all' ? chosen : 20),
  );
  return (
    <PrizeLine {...line}>
      <ChoiceField field={goal} choices={MONTH_GOALS} {...cell(t('Goal', '条件'), line.place)} error={false} />
      {days.value !== 'all' && (
        <NumberField field={days.as(days.value, days.set)} {...cell(t('Days', '天数'), line.place, t('days', '天'))} />
      )}
      <PointsCell field={line.field.at('points')} place={line.place} />
    </PrizeLine>
  );
}

export function BoostLine({ field, remover }: LineProps<Rewards['boosts'][number]>): ReactNode {
  const { t } = useLanguage();
  const weekdays = field.at('weekdays');
  return (
    <Group gap={4} wrap="nowrap" align="start">
      <Stack gap={6} flex={1} miw={0}>
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing={6}>
          <TextField field={field.at('name')} size="xs" label={t('Name that members see', '名称（成员可见）')} />
          <NumberField field={field.at('multiplier')} hasFraction size="xs" label={t('Multiplier', '倍数')} />
          <MomentField field={field.at('from')} type="date" empty={OPTIONAL} size="xs" label={t('From', '开始日期')} />
          <MomentField field={field.at('to')} type="date" empty={OPTIONAL} size="xs" label={t('To', '结束日期')} />
        </SimpleGrid>
        <WeekdaysField
          field={weekdays.as<Weekday[]>(weekdays.value ?? [], (days) =>
            weekdays.set(days.length > 0 ? days : undefined),
          )}
          label={t('Only on', '仅限')}
          hint={t('With none chosen, on every day', '不选则每天都加倍')}
        />
      </Stack>
      {remover}
    </Group>
  );
}
