const DAY_MS = 86_400_000;
/** A week before a month ends, so that a short run crosses one too. */
const FIRST_DAY = Date.parse('2027-01-24');

/** Days are counted from the run's first. */
export const dateOf = (day: number) => new Date(FIRST_DAY + day * DAY_MS).toISOString().slice(0, 10);
export const dayOf = (dateOrInstant: string) => Math.floor((Date.parse(dateOrInstant) - FIRST_DAY) / DAY_MS);
export const noonOf = (day: number) => `${dateOf(day)}T12:00:00Z`;

/** Each bonus has an amount of its own, by which the checker knows it in the ledger. */
export const SETTINGS = {
  clock: noonOf(0),
  rewards: {
    cycle: [1, 2, 3, 4, 5, 6, 10],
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
};
