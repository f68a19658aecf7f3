import type { Schemas } from '@daymark/client';
import { Text, type ButtonProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { useSession } from '../session';
import { DialogButton } from '../ui/dialog-button';
import { JOB_NAMES } from './job-row';

type Kind = Schemas['JobBody']['kind'];

const PURPOSES: Record<Kind, [string, string]> = {
  verify: [
    'Names the members on whom Redis and MySQL differ. It changes nothing.',
    '找出 Redis 与 MySQL 不一致的成员，不做任何修改。',
  ],
  repair: [
    'Mends what a verify finds, and keeps every day that either store knows.',
    '修复校验发现的问题，保留任一存储中已有的签到。',
  ],
  archive: ['Runs the month end now. It also runs by itself.', '立即执行月末归档。平时它会自动运行。'],
  rebuild: [
    "Replaces this program's data in Redis with MySQL's. If MySQL lost rows, repair first.",
    '用 MySQL 的数据重建 Redis。如果 MySQL 丢失过数据，请先修复。',
  ],
};

export const STARTABLE_KINDS = Object.keys(PURPOSES) as Kind[];

export function StartJob({ program, kind, button }: { program: string; kind: Kind; button?: ButtonProps }): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  return (
    <DialogButton
      label={t(...(JOB_NAMES[kind] ?? [kind, kind]))}
      button={button}
      submit={() => client.startJob({ program, body: { kind } })}
    >
      <Text size="sm">{t(...PURPOSES[kind])}</Text>
    </DialogButton>
  );
}
