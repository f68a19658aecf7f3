import { ActionIcon, Button, Divider, Group, Input, Stack } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { useLanguage } from '../../language';
import type { Field } from '../draft/field';

/** A ladder may have a thousand lines, and each key would draw them all again. */
const LINES_AT_FIRST = 40;

export interface LineProps<Line> {
  readonly field: Field<Line>;
  /** Tells its fields from those of other lines, for those who cannot see them. */
  readonly place: string;
  /** The button that removes it, unless the list needs it. */
  readonly remover: ReactNode;
}

interface Props<Line> {
  readonly field: Field<Line[]>;
  readonly addLabel: string;
  readonly fresh: () => Line;
  readonly needsOne?: boolean;
  readonly within?: string;
  readonly children: (line: LineProps<Line>) => ReactNode;
}

export function Lines<Line>({ field, addLabel, fresh, needsOne, within, children }: Props<Line>): ReactNode {
  const { t } = useLanguage();
  const [limit, setLimit] = useState(LINES_AT_FIRST);
  const lines = field.lines();
  const lastFaulty = lines.findLastIndex(({ fault }) => fault !== undefined);
  if (lastFaulty >= limit) setLimit(Infinity);

  const show = (line: Field<Line>, index: number): ReactNode => {
    const place = within === undefined ? String(index + 1) : `${within}.${index + 1}`;
    const remover = (
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={`${t('Remove', '移除')} ${place}`}
        style={{ visibility: needsOne && lines.length === 1 ? 'hidden' : undefined }}
        onClick={() => field.set(field.value.toSpliced(index, 1))}
      >
        <X size={15} />
      </ActionIcon>
    );
    return (
      <Fragment key={index}>
        {index > 0 && <Divider variant={within === undefined ? 'solid' : 'dashed'} />}
        {children({ field: line, place, remover })}
      </Fragment>
    );
  };
  const add = (): void => {
    setLimit(Infinity);
    field.set([...field.value, fresh()]);
  };
  return (
    <Stack gap={6}>
      {lines.slice(0, limit).map(show)}
      <FaultNote words={field.ownFault} />
      <Group gap="xs">
        {lines.length > limit && (
          <Button variant="default" size="xs" onClick={() => setLimit(Infinity)}>
            {t(`Show all ${lines.length}`, `显示全部 ${lines.length} 行`)}
          </Button>
        )}
        <Button variant="subtle" size="compact-xs" leftSection={<Plus size={14} />} onClick={add}>
          {addLabel}
        </Button>
      </Group>
    </Stack>
  );
}

export function FaultNote({ words }: { words: string | undefined }): ReactNode {
  return words !== undefined && <Input.Error role="alert">{words}</Input.Error>;
}
