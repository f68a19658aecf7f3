import { DaymarkError, type Schemas } from '@daymark/client';
import { TextInput, type TextInputProps } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { wordField } from '../errors/wording';
import type { Translate } from '../language';

export type Settings = Omit<Schemas['ProgramAnswer'], 'id' | 'clock'>;

/** The settings as they are being edited. */
export interface Draft {
  readonly settings: Settings;
  readonly change: (changes: Partial<Settings>) => void;
  /** What the service has against a field or a part of it. The field is named as in its errors. */
  readonly faultOf: (field: string) => string | undefined;
}

export function faultsIn(error: Error | null, t: Translate): Draft['faultOf'] {
  const faults = error instanceof DaymarkError ? error.errors : [];
  return (field) => {
    const found = faults.find((fault) => `${fault.field}.`.startsWith(`${field}.`));
    return found && wordField(found, t);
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
