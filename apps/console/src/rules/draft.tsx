import { DaymarkError, type Schemas } from '@daymark/client';
import { TextInput, type TextInputProps } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import type { Translate } from '../language';

export type Settings = Omit<Schemas['ProgramAnswer'], 'id' | 'clock'>;

/** The settings as they are being edited. */
export interface Draft {
  readonly settings: Settings;
  readonly change: (changes: Partial<Settings>) => void;
  /** What the service has against a field or a part of it. The field is named as in its errors. */
  readonly faultOf: (field: string) => string | undefined;
}

/** The service words a fault for developers. */
const WORDINGS: [RegExp, string, string][] = [
  [/expected (number|int)|must be whole points/, 'Needs a whole number', '请输入整数'],
  [/expected array to have >=1/, 'Needs at least one day', '至少需要一天'],
  [/<=(\d+)/, 'At most $1', '不能大于 $1'],
  [/>=(\d+)/, 'At least $1', '不能小于 $1'],
  [/min is above max/, 'The upper bound is below the points', '上限不能小于积分'],
  [/has two/, 'Two lines are for the same number of days', '有两行的天数相同'],
  [/before startsOn/, 'Is before the first day', '不能早于开始日期'],
  [/time zone/, 'Choose a zone from the list', '请从列表中选择时区'],
  [/leave a day/, 'Leave a day to check in', '至少留一天用于签到'],
];

export function faultsIn(error: Error | null, t: Translate): Draft['faultOf'] {
  const faults = error instanceof DaymarkError ? error.errors : [];
  return (field) => {
    const message = faults.find((fault) => `${fault.field}.`.startsWith(`${field}.`))?.message;
    const wording = WORDINGS.find(([pattern]) => pattern.test(message ?? ''));
    if (!wording) return message;
    return t(wording[1], wording[2]).replace('$1', wording[0].exec(message ?? '')?.[1] ?? '');
  };
}

const unsaved = new Map<string, Settings>();

/** A program's edits. They outlast a visit to another page, and the browser asks before it drops them. */
export function useEdits(program: string): [Settings | null, (edited: Settings | null) => void] {
  const [edited, setEdited] = useState(unsaved.get(program) ?? null);
  useEffect(() => {
    onbeforeunload = unsaved.size > 0 ? (event): void => event.preventDefault() : null;
  }, [edited]);
  const keep = (settings: Settings | null): void => {
    if (settings) unsaved.set(program, settings);
    else unsaved.delete(program);
    setEdited(settings);
  };
  return [edited, keep];
}

type Props = Omit<TextInputProps, 'value' | 'onChange'> & { value: number | null; onChange: (value: number) => void };

/** An empty field is NaN, which is sent as null. It takes decimals, since a mask would turn 2.5 into 25. */
export function NumberField({ value, onChange, ...rest }: Props): ReactNode {
  return (
    <TextInput
      type="number"
      min={0}
      step="any"
      value={value === null || Number.isNaN(value) ? '' : value}
      onChange={({ target }) => onChange(target.valueAsNumber)}
      {...rest}
    />
  );
}
