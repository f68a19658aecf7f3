const count = (number: number, one: string): string =>
  `${number.toLocaleString('en')} ${one}${number === 1 ? '' : 's'}`;

const ENGLISH = {
  locale: 'en',
  title: 'Daily check-in',
  streak: 'day streak',
  points: 'Points',
  freezes: 'Freezes',
  rewards: 'Rewards',
  checkIn: 'Check in',
  checkedIn: 'Checked in today',
  saved: 'Check-in saved',
  loading: 'Loading…',
  retry: 'Try again',
  cancel: 'Cancel',
  gift: 'and a gift',
  today: 'today',
  done: 'done',
  previousMonth: 'Previous month',
  nextMonth: 'Next month',
  buyFreeze: 'Buy a freeze',
  freezeOffer: 'A freeze keeps your streak on a day that you miss.',
  freezeBought: 'You have a new freeze.',
  useCard: 'Use a make-up card',
  makeUpHint: 'Select a dashed day to make it up.',
  queued: 'Your check-in is saved. Its reward will show in a moment.',
  stale: 'Your latest check-in may not show yet.',
  step: (position: number): string => `Day ${position}`,
  pay: (price: number): string => (price === 0 ? 'Confirm' : `Pay ${count(price, 'point')}`),
  startsOn: (date: string): string => `Starts on ${date}`,
  endedOn: (date: string): string => `Ended on ${date}`,
  earned: (points: number): string => `You earned ${count(points, 'point')}.`,
  makeUp: (date: string): string => `Make up ${date}`,
  madeUp: (date: string): string => `You made up ${date}.`,
  states: {
    checked: 'checked in',
    made_up: 'made up',
    frozen: 'frozen',
    excused: 'excused',
    missed: 'missed',
    open: '',
  },
  failed: 'Something went wrong.',
  failures: {
    offline: 'You are offline. This will reload when you are back.',
    unreachable: 'The service cannot be reached.',
    unauthorized: 'Your session has ended. Please sign in again.',
    forbidden: 'You can look, but not change anything here.',
    unavailable: 'The service is busy. Please try again in a moment.',
    rate_limited: 'That was too quick. Please wait a moment.',
    program_closed: 'Check-ins are closed on this day.',
    member_blocked: 'Your account is blocked. Please contact support.',
    insufficient_points: 'You do not have enough points.',
    make_up_limit: 'You have used all make-ups for this month.',
    too_late: 'It is too late to make up that day.',
    day_not_missed: 'That day needs no make-up.',
    no_card: 'You have no make-up card.',
    freeze_limit: 'You cannot hold more freezes.',
  },
};

export type Texts = typeof ENGLISH;

const CHINESE: Texts = {
  locale: 'zh-CN',
  title: '每日签到',
  streak: '天连续签到',
  points: '积分',
  freezes: '保护卡',
  rewards: '签到奖励',
  checkIn: '立即签到',
  checkedIn: '今日已签到',
  saved: '签到已保存',
  loading: '加载中…',
  retry: '重试',
  cancel: '取消',
  gift: '另有礼品',
  today: '今天',
  done: '已领取',
  previousMonth: '上个月',
  nextMonth: '下个月',
  buyFreeze: '购买保护卡',
  freezeOffer: '漏签时，保护卡会自动保住连续天数。',
  freezeBought: '已获得一张保护卡。',
  useCard: '使用补签卡',
  makeUpHint: '点击虚线日期即可补签。',
  queued: '签到已保存，奖励稍后到账。',
  stale: '最新的签到可能稍后才会显示。',
  step: (position) => `第${position}天`,
  pay: (price) => (price === 0 ? '确认' : `支付 ${price} 积分`),
  startsOn: (date) => `${date}开始`,
  endedOn: (date) => `已于${date}结束`,
  earned: (points) => `获得 ${points} 积分。`,
  makeUp: (date) => `补签${date}`,
  madeUp: (date) => `已补签${date}。`,
  states: { checked: '已签到', made_up: '已补签', frozen: '已保护', excused: '已豁免', missed: '漏签', open: '' },
  failed: '出了点问题。',
  failures: {
    offline: '当前没有网络，恢复后会自动刷新。',
    unreachable: '无法连接到服务。',
    unauthorized: '登录已过期，请重新登录。',
    forbidden: '当前只能查看，不能操作。',
    unavailable: '服务繁忙，请稍后再试。',
    rate_limited: '操作太频繁，请稍后再试。',
    program_closed: '这一天不在活动期内。',
    member_blocked: '账号已被封禁，请联系客服。',
    insufficient_points: '积分不足。',
    make_up_limit: '本月补签次数已用完。',
    too_late: '已超过可补签的期限。',
    day_not_missed: '这一天无需补签。',
    no_card: '没有补签卡。',
    freeze_limit: '保护卡数量已达上限。',
  },
};

export function textsFor(language: string): Texts {
  return /^zh/i.test(language) ? CHINESE : ENGLISH;
}

export function failureText(code: string, { failures, failed }: Texts): string {
  return Object.hasOwn(failures, code) ? failures[code as keyof typeof failures] : failed;
}

/** A day or a month is no instant, so the reader's zone must not move it. */
export function dateText(
  date: string,
  { locale }: Texts,
  parts: Intl.DateTimeFormatOptions = { month: 'long', day: 'numeric' },
): string {
  return new Date(date).toLocaleDateString(locale, { ...parts, timeZone: 'UTC' });
}

/** Undefined while the program is open. */
export function closedText(
  { startsOn, endsOn }: { startsOn: string | null; endsOn: string | null },
  today: string,
  texts: Texts,
): string | undefined {
  if (startsOn !== null && today < startsOn) return texts.startsOn(dateText(startsOn, texts, { dateStyle: 'long' }));
  return endsOn !== null && today > endsOn ? texts.endedOn(dateText(endsOn, texts, { dateStyle: 'long' })) : undefined;
}
