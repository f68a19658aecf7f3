import type { Schemas } from '@daymark/client';

export type Access = Schemas['ServerKey']['access'];

export const ACCESS_NAMES: Record<Access, [string, string]> = {
  full: ['Backend', '应用后端'],
  manage: ['Manager', '活动管理'],
  support: ['Support', '客服'],
  read: ['Read only', '只读'],
};

export const ACCESS_MEANINGS: Record<Access, [string, string]> = {
  full: [
    'Acts for any user: check-ins, points, refunds, blocks and erasure.',
    '可代任何用户操作：签到、积分、退回、封禁和删除。',
  ],
  manage: [
    'What a backend may, and also rules, imports, jobs and webhooks.',
    '拥有应用后端的全部权限，还可管理规则、导入、任务和 Webhook。',
  ],
  support: [
    'Reads and excuses. With a limit below, it also gives points, freezes, cards and make-ups.',
    '可查看和豁免。填写下方的发放上限后，还可赠送积分、保护卡、补签卡和补签。',
  ],
  read: ['Reads and exports, and changes nothing.', '可查看和导出，不能做任何修改。'],
};
