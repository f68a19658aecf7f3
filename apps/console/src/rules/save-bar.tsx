import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { useEffect, type ReactNode } from 'react';
import { wordError } from '../errors/wording';
import { useLanguage } from '../language';
import { isInconclusive } from '../network';
import { Changes } from './changes/changes';
import type { Draft } from './draft/draft';
import { isMistyped } from './draft/faults';
import type { Fault } from './draft/field';
import { fullNameOf } from './names';
import type { Settings } from './settings';

interface Props {
  readonly draft: Draft;
  readonly stored: Settings;
  readonly faults: readonly Fault[];
  /** What the service has against the settings as a whole. */
  readonly refusal: Error | undefined;
}

function showFirstFault(): void {
  const marked = document.querySelector<HTMLElement>('main :is([aria-invalid=true], .mantine-InputWrapper-error)');
  marked?.scrollIntoView({ block: 'center' });
  marked?.focus();
}

/** Stays in sight from the first change on. It names a fault too, whose field may be far away. */
export function SaveBar({ draft, stored, faults, refusal }: Props): ReactNode {
  const { t } = useLanguage();
  const { state, saveError } = draft;
  useEffect(() => {
    if (saveError) showFirstFault();
  }, [saveError]);
  if (state === 'untouched') return null;

  const [fault] = faults;
  const troubleOf = (): string | undefined => {
    const more = faults.length > 1 ? t(` (and ${faults.length - 1} more)`, `（另有 ${faults.length - 1} 处）`) : '';
    if (fault) return fullNameOf(fault.path, t) + t(': ', '：') + fault.words + more;
    if (isInconclusive(saveError))
      return t(
        'Daymark did not confirm the save. Your changes are still here: save again.',
        '保存未得到确认。你的修改还在，请再次保存。',
      );
    const error = saveError ?? refusal;
    return error && wordError(error, t)[0];
  };
  const trouble = state === 'edited' ? troubleOf() : undefined;
  const news = {
    saving: t('Saving…', '正在保存…'),
    saved: t('Saved', '已保存'),
    edited: t('Not saved yet', '尚未保存'),
  };
  return (
    <Paper
      withBorder
      shadow="md"
      p="xs"
      pos="sticky"
      bottom={0}
      style={{ zIndex: 50 }}
      component="section"
      aria-label={t('Saving', '保存')}
    >
      {state === 'outdated' ? (
        <Outdated draft={draft} stored={stored} />
      ) : (
        <Group gap="xs" justify="end">
          <Text
            size="sm"
            c={trouble ? 'var(--bad)' : 'dimmed'}
            role="status"
            flex={trouble ? '1 1 16rem' : '1 1 4rem'}
            pl={6}
            className="users-text"
          >
            {trouble ?? news[state]}
          </Text>
          <Button variant="default" disabled={state !== 'edited'} onClick={draft.discard}>
            {t('Discard', '放弃修改')}
          </Button>
          <Button
            disabled={state === 'saved'}
            loading={state === 'saving'}
            onClick={isMistyped(draft.settings) ? showFirstFault : draft.save}
          >
            {t('Save', '保存')}
          </Button>
        </Group>
      )}
    </Paper>
  );
}

function Outdated({ draft, stored }: Pick<Props, 'draft' | 'stored'>): ReactNode {
  const { t } = useLanguage();
  return (
    <Stack gap="xs">
      <div role="alert" style={{ maxHeight: '40dvh', overflowY: 'auto', paddingInline: 6 }}>
        <Text size="sm" fw={650} c="var(--bad)" mb={4}>
          {t('Not saved: the rules changed while you were editing', '尚未保存：你编辑期间，规则已被修改')}
        </Text>
        <Changes from={draft.base} to={stored} />
        <Text size="xs" c="dimmed" mt="xs">
          {t(
            'If you keep both, yours counts where both changed one setting or one list.',
            '合并时，双方都改过的设置或列表以你的为准。',
          )}
        </Text>
      </div>
      <Group gap="xs" justify="end">
        <Button variant="default" onClick={draft.discard}>
          {t('Discard mine', '放弃我的修改')}
        </Button>
        <Button onClick={draft.keepBoth}>{t('Keep both', '合并双方修改')}</Button>
      </Group>
    </Stack>
  );
}
