import { Alert, Button, Fieldset, Group, Modal, Stack, Text, type ButtonProps } from '@mantine/core';
import type { UseMutationResult } from '@tanstack/react-query';
import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { useLanguage } from '../language';
import { isInconclusive } from '../network';
import { useChange } from '../queries';
import { Failure } from './failure';

/** The text of a form's field. A box that is not ticked gives none. */
export interface Fields {
  readonly text: (name: string) => string;
  readonly list: (name: string) => string[];
}

interface Props<Result> {
  readonly label: string;
  readonly button?: ButtonProps;
  readonly isDestructive?: boolean;
  /** Gets the same fields again after a lost answer. */
  readonly submit: (fields: Fields) => Promise<Result>;
  /** Keeps the dialog open, to show what was made. */
  readonly showResult?: (result: Result) => ReactNode;
  readonly onDone?: (result: Result) => void;
  readonly children: ReactNode;
}

/** A button that opens a form, and makes a change from it. What is on its way cannot be cancelled, so it stays open. */
export function DialogButton<Result>({ button, ...form }: Props<Result>): ReactNode {
  const { t } = useLanguage();
  const [isOpen, setOpen] = useState(false);
  const change = useChange(form.submit);
  const look = form.isDestructive ? { variant: 'default', c: 'var(--bad)' } : { variant: 'default' };
  const open = (): void => {
    change.reset();
    setOpen(true);
  };
  return (
    <>
      <Button {...look} {...button} onClick={open}>
        {form.label}
      </Button>
      <Modal
        opened={isOpen}
        onClose={() => setOpen(change.isPending)}
        title={form.label}
        closeOnClickOutside={false}
        closeButtonProps={{ 'aria-label': t('Close', '关闭'), disabled: change.isPending }}
        styles={{ title: { fontWeight: 650 } }}
      >
        <DialogForm {...form} change={change} close={() => setOpen(false)} />
      </Modal>
    </>
  );
}

export function fieldsOf(event: SyntheticEvent<HTMLFormElement>): Fields {
  event.preventDefault();
  const data = new FormData(event.currentTarget);
  const text = (name: string): string => (data.get(name) as string | null) ?? '';
  return { text, list: (name) => text(name).split(',').filter(Boolean) };
}

function DialogForm<Result>({
  label,
  isDestructive,
  showResult,
  onDone,
  change,
  close,
  children,
}: Props<Result> & { change: UseMutationResult<Result, Error, Fields>; close: () => void }): ReactNode {
  const { t } = useLanguage();
  const [sentForm, setSentForm] = useState<ReactNode>();
  if (change.isSuccess && showResult) {
    return (
      <Stack>
        {showResult(change.data)}
        <Button onClick={close}>{t('Done', '完成')}</Button>
      </Stack>
    );
  }
  const isUnconfirmed = change.isError && isInconclusive(change.error);
  const isSent = isUnconfirmed || change.isPending || change.isSuccess;
  const onSuccess = (result: Result): void => {
    if (!showResult) close();
    onDone?.(result);
  };
  const onSubmit = (event: SyntheticEvent<HTMLFormElement>): void => {
    const fields = fieldsOf(event);
    if (!isSent) setSentForm(children);
    change.mutate(isUnconfirmed ? change.variables : fields, { onSuccess });
  };
  return (
    <form onSubmit={onSubmit}>
      <Stack>
        <Fieldset variant="unstyled" disabled={isSent} miw={0}>
          <Stack>{isSent ? sentForm : children}</Stack>
        </Fieldset>
        {isUnconfirmed ? (
          <Alert color="yellow" title={t('This may have gone through', '此操作可能已经生效')}>
            {t('The service did not confirm it. Send it again to be sure.', '未得到服务的确认。请重新发送以确认结果。')}
          </Alert>
        ) : (
          <Failure error={change.error} />
        )}
        {change.isPending && (
          <Text size="sm" c="dimmed" role="status">
            {t('Sent. It can no longer be cancelled.', '已发送，无法再取消。')}
          </Text>
        )}
        <Group justify="end">
          <Button variant="default" disabled={change.isPending} onClick={close}>
            {isUnconfirmed ? t('Later', '稍后处理') : t('Cancel', '取消')}
          </Button>
          <Button
            type="submit"
            color={isDestructive ? 'red.8' : undefined}
            loading={change.isPending || change.isSuccess}
          >
            {isUnconfirmed ? t('Send again', '重新发送') : label}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
