import {
  Checkbox,
  Chip,
  Group,
  Input,
  NativeSelect,
  TextInput,
  type NativeSelectProps,
  type TextInputProps,
} from '@mantine/core';
import { useState, type ReactNode, type SyntheticEvent } from 'react';
import type { Template } from '../../errors/words';
import { useLanguage } from '../../language';
import type { Field } from '../draft/field';
import { nameOf, weekdayName } from '../names';
import { WEEKDAYS, type Weekday } from '../settings';

interface Bound<Value> {
  readonly field: Field<Value>;
}

/** `empty` is the setting's value for an empty field. Without it, the field must be filled. */
type Props<Value> = Bound<Value> & TextInputProps & { readonly empty?: { readonly is: NoInfer<Value> } };

export const OR_NULL = { is: null };
export const OPTIONAL = { is: undefined };

/** A field in a line has no label to see, and leaves the words of its fault to the line. */
function useLook({ path, fault }: Pick<Field<unknown>, 'path' | 'fault'>, lineLabel?: string): object {
  const { t } = useLanguage();
  return lineLabel === undefined
    ? { label: nameOf(path, t), error: fault }
    : { error: fault !== undefined, size: 'xs' };
}

/** Text, because a browser's number field turns with the mouse wheel and drops a typed comma. What is no number is NaN. */
export function NumberField<Value extends number | null | undefined>({
  field,
  empty,
  hasFraction = false,
  ...rest
}: Props<Value> & { hasFraction?: boolean }): ReactNode {
  const [typed, setTyped] = useState('');
  const read = (raw: string): Value => {
    const text = raw.normalize('NFKC').replace('。', '.').trim();
    if (text === '' && empty) return empty.is;
    return ((hasFraction ? /^\d{1,15}(\.\d*)?$/ : /^\d{1,15}$/).test(text) ? Number(text) : NaN) as Value;
  };
  const written = Number.isFinite(field.value) ? String(field.value) : '';
  return (
    <TextInput
      {...useLook(field, rest['aria-label'])}
      inputMode={hasFraction ? 'decimal' : 'numeric'}
      autoComplete="off"
      value={Object.is(read(typed), field.value) ? typed : written}
      onChange={({ target }) => {
        setTyped(target.value);
        field.set(read(target.value));
      }}
      {...rest}
    />
  );
}

export function TextField<Value extends string | undefined>({ field, empty, ...rest }: Props<Value>): ReactNode {
  return (
    <TextInput
      {...useLook(field, rest['aria-label'])}
      autoComplete="off"
      value={field.value ?? ''}
      onChange={({ target }) => field.set(target.value === '' && empty ? empty.is : (target.value as Value))}
      {...rest}
    />
  );
}

/** The service refuses this as a date and as a time. */
const IMPOSSIBLE = '?';

/** A browser gives 30 February, or half a time, as an empty value, and may fire no change for it. */
export function MomentField<Value extends string | null | undefined>({
  field,
  empty,
  ...rest
}: Props<Value> & { type: 'date' | 'time' }): ReactNode {
  const read = ({ currentTarget: { value, validity } }: SyntheticEvent<HTMLInputElement>): void => {
    const given = (value || (validity.badInput || !empty ? IMPOSSIBLE : empty.is)) as Value;
    if (given !== field.value) field.set(given);
  };
  return (
    <TextInput
      {...useLook(field, rest['aria-label'])}
      max={rest.type === 'date' ? '2999-12-31' : undefined}
      value={field.value === IMPOSSIBLE ? '' : (field.value ?? '')}
      onChange={read}
      onKeyUp={read}
      onBlur={read}
      {...rest}
    />
  );
}

export function ChoiceField<Value extends string>({
  field,
  choices,
  ...rest
}: Bound<Value> & NativeSelectProps & { choices: Partial<Record<Value, Template>> }): ReactNode {
  const { t } = useLanguage();
  return (
    <NativeSelect
      {...useLook(field, rest['aria-label'])}
      data={Object.entries(choices as Record<string, Template>).map(([value, name]) => ({ value, label: t(...name) }))}
      value={field.value}
      onChange={({ target }) => field.set(target.value as Value)}
      {...rest}
    />
  );
}

export function FlagField({ field }: Bound<boolean>): ReactNode {
  return <Checkbox {...useLook(field)} checked={field.value} onChange={({ target }) => field.set(target.checked)} />;
}

export function WeekdaysField({ field, label, hint }: Bound<Weekday[]> & { label: string; hint?: string }): ReactNode {
  const language = useLanguage();
  return (
    <Input.Wrapper
      label={label}
      description={hint}
      error={field.fault}
      labelElement="div"
      role="group"
      aria-label={label}
    >
      <Chip.Group
        multiple
        value={field.value}
        onChange={(days) => field.set(WEEKDAYS.filter((day) => days.includes(day)))}
      >
        <Group gap={6} my={6}>
          {WEEKDAYS.map((day) => (
            <Chip key={day} value={day} size="xs">
              {weekdayName(day, language)}
            </Chip>
          ))}
        </Group>
      </Chip.Group>
    </Input.Wrapper>
  );
}
