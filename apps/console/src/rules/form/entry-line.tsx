import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../../language';
import type { Field } from '../draft/field';
import { hasGoods, type Entry, type Prize } from '../settings';
import { ChoiceField, NumberField } from './inputs';
import { Lines, type LineProps } from './lines';
import { cell, PointsCell, PrizeLine } from './prize-line';

const KINDS = { fixed: ['Fixed', '固定'], range: ['Random', '随机'], draw: ['Draw', '抽奖'] } as const;

type Kind = keyof typeof KINDS;
type Choice = Extract<Entry, { oneOf: unknown }>['oneOf'][number];

/** What an entry keeps when it becomes another kind. */
function prizeOf(entry: Entry): Prize {
  if (typeof entry === 'number') return { points: entry };
  if ('points' in entry) return entry;
  if ('oneOf' in entry) {
    const { weight, ...prize } = entry.oneOf[0] ?? { weight: 1, points: 0 };
    return prize;
  }
  const { min, max, ...goods } = entry;
  return { points: min, ...goods };
}

function entryOf(kind: Kind, prize: Prize): Entry {
  const { points, ...goods } = prize;
  if (kind === 'range') return { min: points, max: points, ...goods };
  if (kind === 'draw') return { oneOf: [{ weight: 1, ...prize }] };
  return hasGoods(prize) ? prize : points;
}

/** One day of the cycle, or of a newcomer. */
export function EntryLine({ field, place, remover }: LineProps<Entry>): ReactNode {
  const { t } = useLanguage();
  const entry = typeof field.value === 'number' ? { points: field.value } : field.value;
  const kind = field.as<Kind>('oneOf' in entry ? 'draw' : 'min' in entry ? 'range' : 'fixed', (chosen) =>
    field.set(entryOf(chosen, prizeOf(entry))),
  );
  const lead = (
    <Text size="sm" c="dimmed" miw={22} lh="30px">
      {place}
    </Text>
  );
  const chooser = (
    <ChoiceField
      field={kind}
      choices={KINDS}
      aria-label={`${t('Kind', '类型')} ${place}`}
      error={false}
      w={t('5.6rem', '4.4rem')}
    />
  );

  if ('oneOf' in entry) {
    return (
      <Group gap={4} wrap="nowrap" align="start">
        {lead}
        <Stack gap={6} flex={1} miw={0}>
          <Group justify="space-between">
            {chooser}
            {remover}
          </Group>
          <Choices field={field.as(entry, field.set).at('oneOf')} place={place} />
        </Stack>
      </Group>
    );
  }
  if ('min' in entry) {
    const range = field.as(entry, field.set);
    return (
      <PrizeLine {...{ place, remover, lead }} field={range}>
        {chooser}
        <NumberField field={range.at('min')} {...cell(t('Least', '下限'), place, t('least', '最少'))} />
        <NumberField field={range.at('max')} {...cell(t('Most', '上限'), place, t('most', '最多'))} />
      </PrizeLine>
    );
  }
  const prize = field.as<Prize>(entry, (changed) => field.set(entryOf('fixed', changed)));
  return (
    <PrizeLine {...{ place, remover, lead }} field={prize}>
      {chooser}
      <PointsCell
        field={typeof field.value === 'number' ? field.as(entry.points, field.set) : prize.at('points')}
        place={place}
      />
    </PrizeLine>
  );
}

function Choices({ field, place }: { field: Field<Choice[]>; place: string }): ReactNode {
  const { t } = useLanguage();
  const total = field.value.reduce((sum, { weight }) => sum + weight, 0);
  const chanceOf = ({ weight }: Choice): string =>
    total > 0 ? `${t('chance', '概率')} ${Number(((100 * weight) / total).toPrecision(4))}%` : '';
  return (
    <Lines<Choice>
      field={field}
      within={place}
      needsOne
      addLabel={t('Add a prize', '添加奖项')}
      fresh={() => ({ weight: 1, points: 0 })}
    >
      {(line) => (
        <PrizeLine {...line}>
          <PointsCell field={line.field.at('points')} place={line.place} />
          <NumberField
            field={line.field.at('weight')}
            hasFraction
            {...cell(t('Weight', '权重'), line.place, t('weight', '权重'))}
          />
          <Text size="xs" c="dimmed" miw={84} pl={4}>
            {chanceOf(line.field.value)}
          </Text>
        </PrizeLine>
      )}
    </Lines>
  );
}
