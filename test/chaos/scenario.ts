const DAY_MS = 86_400_000;
/** A week before a month ends, so that a short run crosses one too. */
const FIRST_DAY = Date.parse('2027-01-24');

const dates: Record<number, string> = {};

/** Days are counted from the run's first. */
export const dateOf = (day: number) => (dates[day] ??= new Date(FIRST_DAY + day * DAY_MS).toISOString().slice(0, 10));
export const dayOf = (dateOrInstant: string) => Math.floor((Date.parse(dateOrInstant) - FIRST_DAY) / DAY_MS);
export const noonOf = (day: number) => `${dateOf(day)}T12:00:00Z`;

export const monthOf = (day: number) => dateOf(day).slice(0, 7);

/** A member has one guest at most. */
export const guestOf = (userId: string) => `guest-of-${userId}`;

export const CYCLE_POINTS = [1, 2, 3, 4, 5, 6, 10];
/** The cycle's second entry. It pays the same points with the item as without. */
export const DRAW = { item: 'phone', points: 2, percent: 10 };

/** Each bonus has an amount of its own, by which the checker knows it in the ledger. */
export const SETTINGS = {
  clock: noonOf(0),
  rewards: {
    cycle: CYCLE_POINTS.map((points) => {
      const choices = [
        { weight: DRAW.percent, points, item: DRAW.item },
        { weight: 100 - DRAW.percent, points },
      ];
      return points === DRAW.points ? { oneOf: choices } : points;
    }),
    milestones: [
      { streak: 3, points: 11 },
      { streak: 10, points: 23 },
      { streak: 30, points: 47 },
    ],
    monthly: [
      { days: 5, points: 13 },
      { days: 20, points: 29 },
    ],
    outageMultiplier: 2,
  },
  freezes: { max: 2, price: 20 },
  makeUp: { price: 10 },
  points: { expire: { endOf: 'month', after: 0 } },
};

/** It lasts about a week. */
export const stockFor = (members: number) => Math.ceil(members / 8);
