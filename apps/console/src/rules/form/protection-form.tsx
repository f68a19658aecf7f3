import { SimpleGrid, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../../language';
import type { Field } from '../draft/field';
import { nameOf } from '../names';
import type { Settings } from '../settings';
import { FlagField, NumberField, OR_NULL } from './inputs';
import { OptionalPanel } from './optional-panel';

export function ProtectionForm({ form, base }: { form: Field<Settings>; base: Settings }): ReactNode {
  const { t } = useLanguage();
  const [freezes, makeUp] = [form.at('freezes'), form.at('makeUp')];
  return (
    <>
      <OptionalPanel
        title={nameOf('freezes', t)}
        hint={t('A freeze keeps a streak on a missed day.', '漏签当天自动使用，保住连签。')}
        isOn={freezes.value.max !== 0}
        turn={(isOn) => freezes.set({ ...base.freezes, max: isOn ? base.freezes.max || 2 : 0 })}
      >
        <SimpleGrid cols={{ base: 1, xs: 3 }}>
          <NumberField field={freezes.at('max')} />
          <NumberField field={freezes.at('price')} />
          <NumberField field={freezes.at('earnEvery')} empty={OR_NULL} placeholder={t('Never', '不赠送')} />
        </SimpleGrid>
      </OptionalPanel>
      <OptionalPanel
        title={nameOf('makeUp', t)}
        hint={t('A make-up fills a missed day afterwards.', '事后补上漏签的日期。')}
        isOn={makeUp.value.maxPerMonth !== 0}
        turn={(isOn) => makeUp.set({ ...base.makeUp, maxPerMonth: isOn ? base.makeUp.maxPerMonth || 3 : 0 })}
      >
        <Stack gap="sm">
          <SimpleGrid cols={{ base: 1, xs: 3 }}>
            <NumberField field={makeUp.at('maxPerMonth')} />
            <NumberField field={makeUp.at('price')} />
            <NumberField field={makeUp.at('windowDays')} />
          </SimpleGrid>
          <FlagField field={makeUp.at('paysDaily')} />
        </Stack>
      </OptionalPanel>
    </>
  );
}
