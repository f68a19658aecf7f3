import type { Schemas } from '@daymark/client';
import type { Template } from '../errors/words';

interface Recipe {
  readonly id: string;
  readonly name: Template;
  readonly hint: Template;
  readonly settings: Omit<Schemas['ProgramBody'], 'timeZone'>;
}

/** docs/recipes.md shows these, and a test holds it to them. */
export const RECIPES: readonly Recipe[] = [
  {
    id: 'shop',
    name: ["The shop's week", '商城七日签到'],
    hint: [
      'Seven days in a row end in a coupon. 11 November pays double, and points expire.',
      '连签七天送优惠券，双十一加倍，积分次年年底过期。',
    ],
    settings: {
      rewards: {
        cycle: [1, 2, 3, 4, 5, 6, { points: 10, item: 'coupon-5' }],
        boosts: [{ name: '11.11', from: '2027-11-11', to: '2027-11-11', multiplier: 2 }],
      },
      items: { 'coupon-5': { name: { en: '¥5 off', zh: '5元券' } } },
      points: { expire: { endOf: 'year', after: 1 } },
    },
  },
  {
    id: 'ladder',
    name: ['The monthly ladder', '每月累计签到'],
    hint: [
      'The nth check-in of a month pays the nth prize. A full month earns a badge.',
      '当月第几次签到就领第几份奖励，全勤送徽章。',
    ],
    settings: {
      rewards: {
        cycleBy: 'month',
        cycle: [10, 10, 20, 20, { points: 50, item: 'chest' }, 30],
        afterCycle: 'hold',
        monthly: [{ days: 'all', points: 500, item: 'badge' }],
      },
      items: {
        chest: { name: { en: 'A chest', zh: '宝箱' } },
        badge: { name: { en: 'Full month badge', zh: '全勤徽章' } },
      },
      makeUp: { windowDays: 31, price: 20, maxPerMonth: 5, paysDaily: true },
    },
  },
  {
    id: 'newcomer',
    name: ["The newcomer's week", '新人七日'],
    hint: ["A member's first seven check-ins pay more, however far apart.", '最初七次签到奖励更多，不要求连续。'],
    settings: {
      rewards: {
        newcomer: [50, 20, { points: 20, item: 'free-shipping' }, 20, 20, 20, { points: 100, makeUpCards: 1 }],
        cycle: [5],
      },
      items: { 'free-shipping': { name: { en: 'Free shipping', zh: '包邮券' } } },
    },
  },
  {
    id: 'draw',
    name: ['The daily draw', '每日抽奖'],
    hint: ['Each check-in draws a prize. Exactly three phones are ever given.', '每次签到抽一次奖，手机总共只发三部。'],
    settings: {
      rewards: {
        cycle: [
          {
            oneOf: [
              { weight: 1, points: 0, item: 'phone' },
              { weight: 999, points: 20 },
              { weight: 9000, points: 2 },
            ],
          },
        ],
      },
      items: { phone: { name: { en: 'A phone', zh: '手机' }, stock: 3 } },
    },
  },
  {
    id: 'streak',
    name: ["The language app's streak", '学习打卡'],
    hint: ['The streak is what matters. Each seventh day earns a freeze.', '重在连续，每连签七天送一张保护卡。'],
    settings: {
      rewards: {
        cycle: [10],
        milestones: [
          { streak: 7, repeat: 'every', points: 50, freezes: 1 },
          { streak: 10, points: 0, item: 'badge-10' },
        ],
      },
      items: { 'badge-10': { name: { en: '10-day badge', zh: '十日徽章' } } },
      freezes: { max: 2, price: 200 },
      makeUp: { windowDays: 2, price: 300, maxPerMonth: 2 },
    },
  },
  {
    id: 'weeks',
    name: ['Three days a week', '每周三次'],
    hint: ['The streak counts weeks with three visits.', '每周签满三天即算连签一周。'],
    settings: {
      streakBy: { period: 'week', days: 3 },
      rewards: {
        cycle: [5, 5, 20, 5],
        afterCycle: 'hold',
        weekly: [{ days: 5, points: 25 }],
        milestones: [{ streak: 2, repeat: 'every', points: 100 }],
      },
    },
  },
];
