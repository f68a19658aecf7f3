type Period = 'day' | 'week' | 'month';

const count = (number: number, one: string): string =>
  `${number.toLocaleString('en')} ${one}${number === 1 ? '' : 's'}`;

export const ENGLISH = {
  locale: 'en',
  title: 'Daily check-in',
  streak: (period: Period): string => `${period} streak`,
  points: 'Points',
  freezes: 'Freezes',
  expiring: (points: number, date: string): string => `${count(points, 'point')} will expire after ${date}.`,
  goal: (period: Period): string => `This ${period}’s goal`,
  goalMet: 'Goal met',
  goalLacks: (days: number): string => count(days, 'more day'),
  checkIn: 'Check in',
  checkedIn: 'Checked in today',
  saved: 'Check-in saved',
  blocked: 'Account blocked',
  startsOn: (date: string): string => `Starts on ${date}`,
  endedOn: (date: string): string => `Ended on ${date}`,
  loading: 'Loading…',
  retry: 'Try again',

  strips: {
    newcomer: 'Welcome rewards',
    streak: 'Streak rewards',
    week: 'This week’s check-ins',
    month: 'This month’s check-ins',
    total: 'Check-in rewards',
    single: 'Today’s reward',
    draw: 'Today’s draw',
  },
  step: (position: number, isDay: boolean, holds: boolean): string =>
    `${isDay ? 'Day ' : '#'}${position}${holds ? '+' : ''}`,
  showAll: (steps: number): string => `Show all ${steps}`,
  showLess: 'Show less',
  today: 'Today',
  done: 'Received',
  draw: 'a draw',
  noPrize: 'No prize',
  from: (date: string): string => `from ${date}`,
  bonuses: 'Bonuses ahead',
  inARow: (length: number, period: Period): string => `${count(length, period)} in a row`,
  daysIn: (days: number, by: 'week' | 'month' | 'total'): string =>
    `${count(days, 'day')} ${by === 'total' ? 'in all' : `this ${by}`}`,

  join: (sentences: (string | undefined)[]): string => sentences.filter(Boolean).join(' '),
  list: (words: string[]): string => new Intl.ListFormat('en').format(words),
  somePoints: (points: number): string => count(points, 'point'),
  someFreezes: (freezes: number): string => count(freezes, 'freeze'),
  someCards: (cards: number): string => count(cards, 'make-up card'),
  someDays: (days: number): string => count(days, 'day'),
  earned: (prizes: string): string => `You earned ${prizes}.`,
  madeUp: (days: string, prizes: string): string => `You made up ${days}${prizes && `, which earned ${prizes}`}.`,
  frozen: (days: string, freezes: number): string =>
    `${freezes === 1 ? 'A freeze was' : `${freezes} freezes were`} used for ${days}.`,
  freezeBought: 'You have a new freeze.',
  queued: 'Your check-in is saved. Its reward will show in a moment.',
  stale: 'Your latest check-in may not show yet.',

  buyFreeze: 'Buy a freeze',
  freezeOffer: (period: Period): string => `A freeze keeps your streak when you miss a ${period}.`,
  makeUp: (days: string): string => `Make up ${days}`,
  repair: 'Repair streak',
  repairOffer: (days: string, streak: number, period: Period): string =>
    `Make up ${days} for a ${streak}-${period} streak.`,
  balance: (points: number): string => `You have ${count(points, 'point')}.`,
  makeUpsLeft: (left: number): string => `${count(left, 'make-up')} left this month.`,
  pay: (price: number): string => (price === 0 ? 'Confirm' : `Pay ${count(price, 'point')}`),
  useCards: (cards: number, held: number): string => `Use ${cards} of ${count(held, 'make-up card')}`,
  cancel: 'Cancel',

  previousMonth: 'Previous month',
  nextMonth: 'Next month',
  makeUpHint: 'Select a dashed day to make it up.',
  missedEarlier: (days: string): string => `Last month: make up ${days}`,
  states: {
    checked: 'checked in',
    made_up: 'made up',
    frozen: 'frozen',
    excused: 'excused',
    missed: 'missed',
    open: '',
  },

  unanswered: {
    checkIn: 'Your check-in is not confirmed yet. Keep this page open, and it will be sent again.',
    purchase: 'Your payment is not confirmed yet. It will be sent again, and charged only once.',
    load: 'This will update by itself.',
  },
  failed: 'Something went wrong.',
  failures: {
    offline: 'You are offline.',
    unreachable: 'The service cannot be reached.',
    unauthorized: 'Your session has ended. Please sign in again.',
    forbidden: 'You can look, but not change anything here.',
    unavailable: 'The service is busy.',
    rate_limited: 'That was too quick.',
    day_ended: 'The day ended before an answer came. The calendar shows what counted.',
    program_closed: 'Check-ins are closed on this day.',
    member_blocked: 'Your account is blocked. Please contact support.',
    insufficient_points: 'You do not have enough points.',
    price_changed: 'The price has changed. You were not charged.',
    make_up_limit: 'You have used all make-ups for this month.',
    too_late: 'It is too late to make up that day.',
    day_not_missed: 'That day needs no make-up.',
    nothing_to_repair: 'Your streak needs no repair.',
    no_card: 'You do not have enough make-up cards.',
    freeze_limit: 'You cannot hold more freezes.',
  },
};

export type Texts = typeof ENGLISH;
