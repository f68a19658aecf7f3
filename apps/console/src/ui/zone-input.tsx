import { Autocomplete, type AutocompleteProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';

const ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];

export function ZoneInput(props: AutocompleteProps): ReactNode {
  const { t } = useLanguage();
  return <Autocomplete label={t('Time zone', '时区')} data={ZONES} limit={30} {...props} />;
}
