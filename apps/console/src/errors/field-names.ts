import type { Template } from './words';

/** The fields of the console's forms, by their names in the API. */
export const FIELD_NAMES: Readonly<Partial<Record<string, Template>>> = {
  amount: ['Amount', '数量'],
  at: ['Time', '时间'],
  batchSize: ['Events in a request', '每次请求的事件数'],
  confirm: ['Confirmation', '确认内容'],
  count: ['Amount', '数量'],
  day: ['Day', '日期'],
  expiresAt: ['Expiry', '到期时间'],
  from: ['From', '起始'],
  key: ['Key', '密钥'],
  maxGrant: ['Most points at a time', '单次发放上限'],
  maxInFlight: ['Requests at once', '并发请求数'],
  month: ['Month', '月份'],
  name: ['Name', '名称'],
  note: ['Note', '备注'],
  program: ['Id', '标识'],
  programs: ['Programs', '活动'],
  reason: ['Reason', '原因'],
  since: ['Since', '起始日期'],
  timeZone: ['Time zone', '时区'],
  to: ['To', '结束日期'],
  types: ['Events', '事件类型'],
  url: ['URL', '网址'],
  userId: ['User id', '用户 ID'],
};
