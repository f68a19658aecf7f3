import { Autocomplete, Group, Text, type AutocompleteProps } from '@mantine/core';
import { useUncontrolled } from '@mantine/hooks';
import { tz } from 'moment-timezone';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { chineseCityOf, findZones } from './zone-search';

export function ZoneInput({ value, defaultValue, onChange, ...props }: AutocompleteProps): ReactNode {
  const { t } = useLanguage();
  const [text, setText] = useUncontrolled({ value, defaultValue, onChange, finalValue: '' });
  const zones = findZones(text);
  /** A city that was typed and left stands for its zone. */
  const settle = (): void => {
    if (zones.length === 1 && zones[0] && tz.zone(text) === null) setText(zones[0]);
  };
  return (
    <Autocomplete
      label={t('Time zone', '时区')}
      placeholder={t('A city or a country', '输入城市或国家')}
      data={zones.slice(0, 30)}
      filter={({ options }) => options}
      renderOption={({ option: { value: zone } }) => (
        <Group gap="xs" justify="space-between" w="100%">
          {zone}
          <Text span size="xs" c="dimmed">
            {t('', chineseCityOf(zone))} UTC{tz(zone).format('Z')}
          </Text>
        </Group>
      )}
      value={text}
      onChange={setText}
      onBlur={settle}
      autoComplete="off"
      {...props}
    />
  );
}
