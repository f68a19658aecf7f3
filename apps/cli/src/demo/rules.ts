import type { Schemas } from '@daymark/client';

export const FIRST_RULES = {
  timeZone: 'UTC',
  rewards: {
    cycle: [5, 5, 10, 10, { min: 10, max: 30 }, 20, { points: 50, item: 'coffee' }],
    milestones: [
      { streak: 14, points: 100, makeUpCards: 1 },
      { streak: 30, points: 300, item: 'gold-badge' },
    ],
    monthly: [{ days: 20, points: 150 }],
  },
  items: {
    coffee: { name: { en: 'Free coffee', zh: '咖啡券' } },
    'gold-badge': { name: { en: 'Gold badge', zh: '金色徽章' }, stock: 500 },
  },
  points: { expire: { endOf: 'month', after: 1 } },
  freezes: { earnEvery: 14 },
} satisfies Schemas['ProgramBody'];

/** They come into force at even intervals. */
export const REVISIONS: Schemas['ProgramPatchBody'][] = [
  { rewards: { boosts: [{ name: 'Weekend', weekdays: ['sat', 'sun'], multiplier: 2 }] } },
  { rewards: { weekly: [{ days: 7, points: 25 }] }, makeUp: { price: 20 } },
];
