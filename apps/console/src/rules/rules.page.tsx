import { DaymarkError } from '@daymark/client';
import { Alert, Button, Grid, Group, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { useApi, useChange } from '../queries';
import { goTo } from '../route';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { DialogButton, type Fields } from '../ui/dialog-button';
import { Failure } from '../ui/failure';
import { Page } from '../ui/layout';
import { CalendarForm } from './calendar-form';
import { faultsIn, useEdits, type Draft } from './draft';
import { Preview } from './preview';
import { ProtectionForm } from './protection-form';
import { BonusForms, CycleForm } from './reward-forms';

const TYPING_MS = 250;

export function RulesPage({ program, settings: { id, clock, ...saved } }: PageProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const [edited, setEdited] = useEdits(program);
  const settings = edited ?? saved;
  const preview = useApi(
    'previewProgram',
    { body: useDebouncedValue(edited, TYPING_MS)[0] ?? saved },
    { placeholderData: keepPreviousData },
  );
  const save = useChange(() => client.putProgram({ program, body: settings }));
  const draft: Draft = {
    settings,
    change: (changes) => setEdited({ ...settings, ...changes }),
    faultOf: faultsIn(preview.error, t),
  };
  const hasFaults = preview.error instanceof DaymarkError && preview.error.code === 'invalid_request';
  const remove = async ({ text }: Fields): Promise<void> => {
    await client.removeProgram({ program, confirm: text('confirm') });
    setEdited(null);
    goTo({ program: '' });
  };

  const saving = (
    <Group gap="xs" justify="end">
      <Text size="sm" c="dimmed" role="status">
        {edited ? t('Not saved yet', '尚未保存') : save.isSuccess && t('Saved', '已保存')}
      </Text>
      <Button variant="default" disabled={!edited} onClick={() => setEdited(null)}>
        {t('Discard', '放弃修改')}
      </Button>
      <Button
        disabled={!edited || hasFaults}
        loading={save.isPending}
        onClick={() => save.mutate(undefined, { onSuccess: () => setEdited(null) })}
      >
        {t('Save', '保存')}
      </Button>
    </Group>
  );
  return (
    <Page
      title={t('Rules', '规则')}
      hint={t(
        'Changes apply from now on. Nothing that was paid is counted again.',
        '修改即时生效，已发放的奖励不会重新计算。',
      )}
    >
      <Grid>
        <Grid.Col span={{ base: 12, lg: 7 }}>
          <Stack>
            <CycleForm {...draft} />
            <BonusForms {...draft} />
            <ProtectionForm {...draft} />
            <CalendarForm {...draft} />
            <Group>
              <DialogButton label={t('Remove program', '删除活动')} isDestructive submit={remove}>
                <Text size="sm">
                  {t(
                    'This removes all its members, days and points for good.',
                    '将永久删除该活动的所有成员、签到和积分。',
                  )}
                </Text>
                <TextInput
                  name="confirm"
                  label={t(`Type ${id} to confirm`, `输入 ${id} 以确认`)}
                  required
                  autoComplete="off"
                  data-autofocus
                />
              </DialogButton>
            </Group>
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, lg: 5 }}>
          <Stack pos="sticky" top={72}>
            {hasFaults ? (
              <Alert color="red">{t('Mend the fields that are marked in red.', '请修改标红的字段。')}</Alert>
            ) : (
              <Preview query={preview} />
            )}
            {edited && <Failure error={save.error} />}
            {saving}
          </Stack>
        </Grid.Col>
      </Grid>
    </Page>
  );
}
