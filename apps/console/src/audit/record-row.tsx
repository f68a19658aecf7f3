import type { Schemas } from '@daymark/client';
import { Anchor, Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { JOB_NAMES } from '../jobs/job-row';
import { ACCESS_NAMES } from '../keys/access';
import { useLanguage } from '../language';
import { linkTo } from '../route';
import { fullNameOf } from '../rules/names';
import { Row } from '../ui/paged-list';

type AuditRecord = Schemas['AuditRecord'];
export type Action = AuditRecord['action'];

export const ACTION_NAMES: Record<Action, [string, string]> = {
  'program.created': ['Program created', '新建活动'],
  'program.removed': ['Program removed', '删除活动'],
  'settings.changed': ['Rules changed', '修改规则'],
  'key.created': ['Key created', '创建密钥'],
  'key.revoked': ['Key revoked', '吊销密钥'],
  'webhook.created': ['Webhook added', '添加 Webhook'],
  'webhook.changed': ['Webhook changed', '修改 Webhook'],
  'webhook.removed': ['Webhook removed', '删除 Webhook'],
  'job.started': ['Job started', '启动任务'],
  'import.started': ['Import started', '开始导入'],
  'export.started': ['Program exported', '导出活动数据'],
  'excuse.created': ['Everyone excused', '全员豁免'],
  'excuse.withdrawn': ['Excuse for everyone taken back', '撤回全员豁免'],
  'entry.refunded': ['Points refunded or revoked', '退回或收回积分'],
  'member.exported': ['Member exported', '导出成员数据'],
  'member.blocked': ['Member blocked', '封禁成员'],
  'member.unblocked': ['Member unblocked', '解除封禁'],
  'member.merged': ['Members merged', '合并成员'],
  'member.erased': ['Member erased', '删除成员'],
};

/** The further fields that mean something to a reader. Ids are left to the API. */
const FIELD_NAMES: Record<string, [string, string]> = {
  name: ['Name', '名称'],
  access: ['Access', '权限'],
  programs: ['Programs', '活动'],
  maxGrant: ['Most points at a time', '单次发放上限'],
  expiresAt: ['Expires', '到期时间'],
  revision: ['Revision', '版本'],
  changed: ['Changed', '修改项'],
  origin: ['Receiver', '接收方'],
  types: ['Events', '事件'],
  kind: ['Job', '任务'],
  month: ['Month', '月份'],
  bytes: ['Bytes', '字节数'],
  dryRun: ['Dry run', '试运行'],
  contents: ['Contents', '内容'],
  format: ['Format', '格式'],
  from: ['From', '从'],
  to: ['To', '至'],
  amount: ['Points', '积分'],
  reason: ['Reason', '原因'],
};

const VALUE_NAMES: Record<string, Record<string, [string, string]>> = { kind: JOB_NAMES, access: ACCESS_NAMES };

export function RecordRow({ record }: { record: AuditRecord }): ReactNode {
  const { t, instant } = useLanguage();
  const { at, by, action, program, userId } = record;
  const fields = Object.entries(FIELD_NAMES).map(([field, name]) => {
    const value = record[field] as string | number | boolean | string[] | null | undefined;
    if (value === undefined || value === null || typeof value === 'boolean') return value && t(...name);
    const parts = field === 'changed' ? (value as string[]).map((path) => fullNameOf(path, t)) : [value].flat();
    const text = [...new Set(parts)].join(t(', ', '、'));
    const worded = VALUE_NAMES[field]?.[text];
    return `${t(...name)}${t(': ', '：')}${worded ? t(...worded) : field === 'expiresAt' ? instant(text) : text}`;
  });
  const title = (
    <>
      {t(...ACTION_NAMES[action])}{' '}
      {program !== undefined && userId !== undefined && (
        <Anchor inherit className="users-text" href={linkTo({ program, page: 'members', subject: userId })}>
          {userId}
        </Anchor>
      )}
    </>
  );
  return (
    <Row title={title} details={[t(`by ${by}`, `操作人 ${by}`), instant(at), ...fields]}>
      {program !== undefined && <Badge color="gray">{program}</Badge>}
    </Row>
  );
}
