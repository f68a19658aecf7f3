import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { addDays, addMonths } from '../../days';
import { useLanguage } from '../../language';
import type { Field } from '../draft/field';
import { nameOf } from '../names';
import type { Settings } from '../settings';
import { ChoiceField, NumberField } from './inputs';
import { OptionalPanel } from './optional-panel';

type Expiry = NonNullable<Settings['points']['expire']>;

const ENDS = { year: ['Year', '年底'], month: ['Month', '月底'] } as const;
const MAX_MONTHS = 120;

function lastDayFor(today: string, { endOf, after }: Expiry): string | undefined {
  const [month, months] = endOf === 'year' ? [`${today.slice(0, 4)}-12`, 12 * after] : [today.slice(0, 7), after];
  return months <= MAX_MONTHS ? addDays(`${addMonths(month, months + 1)}-01`, -1) : undefined;
}

export function ExpiryForm({ field, today }: { field: Field<Expiry | null>; today: string }): ReactNode {
  const { t, date } = useLanguage();
  const expiry = field.value && field.as(field.value, field.set);
  const lastDay = expiry && lastDayFor(today, expiry.value);
  return (
    <OptionalPanel
      title={nameOf(field.path, t)}
      hint={t('Without it, points last for ever.', '关闭时积分永久有效。')}
      isOn={expiry !== null}
      turn={(isOn) => field.set(isOn ? { endOf: 'year', after: 1 } : null)}
    >
      {expiry && (
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <ChoiceField field={expiry.at('endOf')} choices={ENDS} />
          <NumberField
            field={expiry.at('after')}
            label={
              expiry.value.endOf === 'year'
                ? t('Years after their own', '获得后再过几年')
                : t('Months after their own', '获得后再过几个月')
            }
          />
        </SimpleGrid>
      )}
      {lastDay && (
        <Text size="sm" c="dimmed" mt="xs">
          {t(`Points earned today can be used through ${date(lastDay)}.`, `今天获得的积分可用到${date(lastDay)}。`)}
        </Text>
      )}
    </OptionalPanel>
  );
}
