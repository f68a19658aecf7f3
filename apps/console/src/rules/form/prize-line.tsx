import { ActionIcon, Group, Stack, Text, Tooltip } from '@mantine/core';
import { Gift } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../../language';
import type { Field } from '../draft/field';
import { hasGoods, type Goods } from '../settings';
import { NumberField, OPTIONAL, TextField } from './inputs';
import { FaultNote, type LineProps } from './lines';

/** A line's field with its unit inside, since a line has no room for labels. */
export function cell(name: string, place: string, unit?: string): { 'aria-label': string } & Record<string, unknown> {
  const note = unit && {
    rightSection: (
      <Text fz={11} c="dimmed" pr={7} ml="auto" style={{ whiteSpace: 'nowrap' }}>
        {unit}
      </Text>
    ),
    rightSectionWidth: 10 + unit.length * (/^[ -~]+$/.test(unit) ? 6 : 11),
    rightSectionPointerEvents: 'none',
  };
  return { 'aria-label': `${name} ${place}`, flex: '1 1 5.5rem', miw: 0, maw: 210, ...note };
}

export function PointsCell({ field, place }: { field: Field<number>; place: string }): ReactNode {
  const { t } = useLanguage();
  return <NumberField field={field} {...cell(t('Points', '积分'), place, t('pts', '积分'))} />;
}

interface Props<Line> extends LineProps<Line> {
  readonly lead?: ReactNode;
  readonly children: ReactNode;
}

/** A line that pays: its own fields, and the goods that it may give too. */
export function PrizeLine<Line extends Goods>({ field, place, remover, lead, children }: Props<Line>): ReactNode {
  const { t } = useLanguage();
  const [isAsked, setAsked] = useState(false);
  const goods = field.as<Goods>(field.value, (changed) => field.set({ ...field.value, ...changed }));
  const isOpen = isAsked || hasGoods(field.value);
  const toggle = (): void => {
    setAsked(!isOpen);
    if (hasGoods(field.value)) goods.set({ item: undefined, freezes: undefined, makeUpCards: undefined });
  };
  const toggleLabel = isOpen ? t('Give points only', '只发积分') : t('Give an item or cards too', '加发奖品或道具');
  return (
    <Group gap={4} wrap="nowrap" align="start">
      {lead}
      <Stack gap={4} flex={1} miw={0}>
        <Group gap={4}>{children}</Group>
        {isOpen && (
          <Group gap={4} onFocus={() => setAsked(true)}>
            <TextField
              field={goods.at('item')}
              empty={OPTIONAL}
              {...cell(t('Item code', '奖品代码'), place, t('item', '奖品'))}
              placeholder={t('Its code', '奖品代码')}
              flex="2 1 10rem"
            />
            <NumberField
              field={goods.at('freezes')}
              empty={OPTIONAL}
              placeholder="0"
              {...cell(t('Freezes', '保护卡'), place, t('freezes', '保护卡'))}
            />
            <NumberField
              field={goods.at('makeUpCards')}
              empty={OPTIONAL}
              placeholder="0"
              {...cell(t('Make-up cards', '补签卡'), place, t('cards', '补签卡'))}
            />
          </Group>
        )}
        <FaultNote words={field.fault} />
      </Stack>
      <Tooltip label={toggleLabel}>
        <ActionIcon
          variant={isOpen ? 'light' : 'subtle'}
          color={isOpen ? undefined : 'gray'}
          aria-label={`${toggleLabel} ${place}`}
          onClick={toggle}
        >
          <Gift size={15} />
        </ActionIcon>
      </Tooltip>
      {remover}
    </Group>
  );
}
