import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../../language';
import { Panel } from '../../ui/layout';
import { ZoneInput } from '../../ui/zone-input';
import type { Field } from '../draft/field';
import { nameOf, weekdayName } from '../names';
import { WEEKDAYS, type Settings } from '../settings';
import { ChoiceField, FlagField, MomentField, NumberField, OR_NULL, WeekdaysField } from './inputs';

export function CalendarForm({ form }: { form: Field<Settings> }): ReactNode {
  const language = useLanguage();
  const { t } = language;
  const [zone, restDays] = [form.at('timeZone'), form.at('restDays')];
  const weekdays = WEEKDAYS.map((day) => [day, [weekdayName(day, language), weekdayName(day, language)]] as const);
  return (
    <>
      <Panel
        title={t('Calendar', '日历')}
        hint={t(
          'A change applies from now on. No day that has ended changes, and nobody loses a streak by it.',
          '修改从现在起生效：已结束的日子不变，也不会有人因此断签。',
        )}
      >
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <ZoneInput value={zone.value} error={zone.fault} onChange={zone.set} />
          <MomentField field={form.at('dayStartsAt')} type="time" />
          <MomentField field={form.at('startsOn')} type="date" empty={OR_NULL} />
          <MomentField field={form.at('endsOn')} type="date" empty={OR_NULL} />
          <ChoiceField field={form.at('weekStartsOn')} choices={Object.fromEntries(weekdays)} />
          <MomentField field={form.at('remindAt')} type="time" empty={OR_NULL} />
        </SimpleGrid>
        {(form.value.streakBy.period === 'day' || restDays.value.length > 0) && (
          <WeekdaysField
            field={restDays}
            label={nameOf('restDays', t)}
            hint={t('A streak needs no check-in on these', '这几天不签到也不会断签')}
          />
        )}
        <FlagField field={form.at('userTimeZones')} />
      </Panel>
      <Panel title={t('Delays', '延迟与故障')}>
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <NumberField
            field={form.at('lateDays')}
            description={t('For an app that sends them afterwards', '用于应用事后上报的签到')}
          />
          <NumberField
            field={form.at('rewards').at('outageMultiplier')}
            hasFraction
            description={t('For check-ins that had to wait for Redis', '用于 Redis 故障时排队的签到')}
          />
        </SimpleGrid>
      </Panel>
    </>
  );
}
