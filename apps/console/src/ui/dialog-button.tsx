import { Button, Group, Modal, Stack, type ButtonProps } from '@mantine/core';
import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { useLanguage } from '../language';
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
  /** The key is the same for as long as the dialog is open, so a second press changes nothing more. */
  readonly submit: (fields: Fields, once: { idempotencyKey: string }) => Promise<Result>;
  /** Keeps the dialog open, to show what was made. */
  readonly showResult?: (result: Result) => ReactNode;
  readonly onDone?: (result: Result) => void;
  readonly children: ReactNode;
}

/** A button that opens a form, and makes a change from it. */
export function DialogButton<Result>({ button, ...form }: Props<Result>): ReactNode {
  const { t } = useLanguage();
  const [isOpen, setOpen] = useState(false);
  const look = form.isDestructive ? { variant: 'default', c: 'light-dark(#c92a2a, #ff8787)' } : { variant: 'default' };
  return (
    <>
      <Button {...look} {...button} onClick={() => setOpen(true)}>
        {form.label}
      </Button>
      <Modal
        opened={isOpen}
        onClose={() => setOpen(false)}
        title={form.label}
        closeOnClickOutside={false}
        closeButtonProps={{ 'aria-label': t('Close', '关闭') }}
        styles={{ title: { fontWeight: 650 } }}
      >
        <DialogForm {...form} close={() => setOpen(false)} />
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
  submit,
  showResult,
  onDone,
  close,
  children,
}: Props<Result> & { close: () => void }): ReactNode {
  const { t } = useLanguage();
  const [idempotencyKey] = useState(() => crypto.getRandomValues(new Uint32Array(4)).join('-'));
  const change = useChange((fields: Fields) => submit(fields, { idempotencyKey }));
  if (change.isSuccess && showResult) {
    return (
      <Stack>
        {showResult(change.data)}
        <Button onClick={close}>{t('Done', '完成')}</Button>
      </Stack>
    );
  }
  const onSuccess = (result: Result): void => {
    if (!showResult) close();
    onDone?.(result);
  };
  return (
    <form onSubmit={(event) => change.mutate(fieldsOf(event), { onSuccess })}>
      <Stack>
        {children}
        <Failure error={change.error} />
        <Group justify="end">
          <Button variant="default" onClick={close}>
            {t('Cancel', '取消')}
          </Button>
          <Button type="submit" color={isDestructive ? 'red.8' : undefined} loading={change.isPending}>
            {label}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
