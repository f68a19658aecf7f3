import { DaymarkError, type Schemas } from '@daymark/client';
import { NumberInput, type NumberInputProps } from '@mantine/core';
import type { ReactNode } from 'react';

export type Settings = Omit<Schemas['ProgramAnswer'], 'id' | 'clock'>;

/** The settings as they are being edited. */
export interface Draft {
  readonly settings: Settings;
  readonly change: (changes: Partial<Settings>) => void;
  /** What the service has against a field, which is named as in its errors. */
  readonly faultOf: (field: string) => string | undefined;
}

export function faultsIn(error: Error | null): Draft['faultOf'] {
  return (field) =>
    error instanceof DaymarkError ? error.errors.find((fault) => fault.field === field)?.message : undefined;
}

/** An empty field is NaN, which is sent as null. */
export function WholeInput({
  value,
  onChange,
  ...rest
}: Omit<NumberInputProps, 'value' | 'onChange'> & {
  value: number | null;
  onChange: (value: number) => void;
}): ReactNode {
  return (
    <NumberInput
      allowDecimal={false}
      allowNegative={false}
      hideControls
      value={value === null || Number.isNaN(value) ? '' : value}
      onChange={(given) => onChange(given === '' ? NaN : Number(given))}
      {...rest}
    />
  );
}
