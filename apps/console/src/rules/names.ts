import type { Template } from '../errors/words';
import type { Language, Translate } from '../language';
import { addDays } from '../days';
import { isWithin } from './draft/field';
import { WEEKDAYS, type Rewards, type Settings, type Weekday } from './settings';

/** By path. The form, its faults and the list of changes all call a setting the same. */
const NAMES: Readonly<Record<string, Template>> = {
  streakBy: ['Streak', '连签方式'],
  'streakBy.period': ['A streak counts', '连签单位'],
  'streakBy.days': ['Check-ins needed in each', '每个周期需签到天数'],
  timeZone: ['Time zone', '时区'],
  dayStartsAt: ['A day starts at', '每日起点'],
  weekStartsOn: ['A week starts on', '每周起始日'],
  restDays: ['Rest days', '休息日'],
  startsOn: ['First day', '开始日期'],
  endsOn: ['Last day', '结束日期'],
  remindAt: ['Reminder event at', '提醒事件时间'],
  lateDays: ['Days that a check-in may come late', '签到可迟报天数'],
  userTimeZones: ['Members may have time zones of their own', '允许成员使用自己的时区'],
  'rewards.cycle': ['Daily rewards', '每日奖励'],
  'rewards.cycleBy': ['The day is picked by', '第几天按什么算'],
  'rewards.afterCycle': ['After the last day', '一轮结束后'],
  'rewards.newcomer': ["Newcomer's days", '新人奖励'],
  'rewards.milestones': ['Milestones', '里程碑'],
  'rewards.weekly': ['Weekly bonuses', '周奖励'],
  'rewards.monthly': ['Monthly bonuses', '月度奖励'],
  'rewards.boosts': ['Boosts', '加倍日'],
  'rewards.outageMultiplier': ['Multiplier during an outage', '故障期间的补偿倍数'],
  items: ['Items', '奖品'],
  'points.expire': ['Expiry of points', '积分过期'],
  'points.expire.endOf': ['Points last to the end of a', '到期时间'],
  'points.expire.after': ['How many after their own', '获得后再过几个周期'],
  freezes: ['Freezes', '保护卡'],
  'freezes.max': ['Most held', '持有上限'],
  'freezes.price': ['Price in points', '价格（积分）'],
  'freezes.earnEvery': ['Earned at each streak of', '每连签多少赠送一张'],
  makeUp: ['Make-ups', '补签'],
  'makeUp.maxPerMonth': ['Most a month', '每月次数'],
  'makeUp.price': ['Price in points', '价格（积分）'],
  'makeUp.windowDays': ['Days back', '可补签天数'],
  'makeUp.paysDaily': ['A make-up pays the daily reward', '补签也发放每日奖励'],
};

export const PERIODS: Record<Settings['streakBy']['period'], Template> = {
  day: ['Days in a row', '按天连签'],
  week: ['Weeks in a row', '按周连签'],
  month: ['Months in a row', '按月连签'],
};

export const COUNTERS: Record<NonNullable<Rewards['cycleBy']>, Template> = {
  streak: ['The streak', '连续签到天数'],
  week: ['Check-ins this week', '本周累计签到'],
  month: ['Check-ins this month', '本月累计签到'],
  total: ['Check-ins in all', '总累计签到'],
};

export const ENDINGS: Record<Rewards['afterCycle'], Template> = {
  restart: ['Start again at day 1', '从第 1 天重新开始'],
  hold: ['Keep paying the last day', '一直发放最后一天的奖励'],
};

export const REPEATS: Record<NonNullable<Rewards['milestones'][number]['repeat']>, Template> = {
  once: ['Once in a life', '仅一次'],
  each_streak: ['Once in each streak', '每轮连签一次'],
  every: ['At each multiple', '每满一次就发'],
};

export function nameOf(path: string, t: Translate): string {
  return t(...(NAMES[path] ?? [path, path]));
}

/** With the group that it is in: "Freezes · Price in points". */
export function fullNameOf(path: string, t: Translate): string {
  const names = Object.keys(NAMES).filter((outer) => isWithin(path, outer));
  return names.map((outer) => nameOf(outer, t)).join(' · ') || path;
}

const A_MONDAY = '2024-01-01';

export function weekdayName(weekday: Weekday, { date }: Language): string {
  return date(addDays(A_MONDAY, WEEKDAYS.indexOf(weekday)), { weekday: 'short' });
}
