import type { Language } from '../../language';
import { COUNTERS, ENDINGS, fullNameOf, PERIODS, REPEATS, weekdayName } from '../names';
import type { Entry, Goods, Rewards, Settings, Weekday } from '../settings';

type Line = readonly [path: string, text: string | null | undefined, part?: string];

export function describeGoods({ item, freezes, makeUpCards }: Goods, { t }: Language): string[] {
  return [
    item,
    freezes && t(freezes === 1 ? 'a freeze' : `${freezes} freezes`, `${freezes} 张保护卡`),
    makeUpCards && t(makeUpCards === 1 ? 'a make-up card' : `${makeUpCards} make-up cards`, `${makeUpCards} 张补签卡`),
  ].filter((text) => typeof text === 'string');
}

function describeEntry(entry: Entry, language: Language): string {
  const { t, number } = language;
  if (typeof entry === 'number') return describeEntry({ points: entry }, language);
  if ('oneOf' in entry) {
    const choices = entry.oneOf.map(
      (one) => describeEntry(one, language) + t(` (weight ${one.weight})`, `（权重 ${one.weight}）`),
    );
    return t('A draw: ', '抽奖：') + choices.join(t('; ', '；'));
  }
  const points = 'min' in entry ? `${number(entry.min)}–${number(entry.max)}` : number(entry.points);
  return [`${points} ${t(points === '1' ? 'point' : 'points', '积分')}`, ...describeGoods(entry, language)].join(' + ');
}

function describeWeekdays(days: readonly Weekday[] | undefined, language: Language): string | undefined {
  return days?.map((day) => weekdayName(day, language)).join(language.t(', ', '、')) || undefined;
}

function rewardLines(rewards: Rewards, language: Language): Line[] {
  const { t, date } = language;
  const days = (list: 'cycle' | 'newcomer'): Line[] =>
    rewards[list].map((entry, index) => [
      `rewards.${list}`,
      describeEntry(entry, language),
      t(`day ${index + 1}`, `第 ${index + 1} 天`),
    ]);
  const bonuses = (list: 'weekly' | 'monthly'): Line[] =>
    rewards[list].map((bonus) => [
      `rewards.${list}`,
      describeEntry(bonus, language),
      bonus.days === 'all' ? t('every day', '全勤') : t(`${bonus.days} days`, `${bonus.days} 天`),
    ]);
  return [
    ...days('cycle'),
    ['rewards.cycleBy', rewards.cycleBy && t(...COUNTERS[rewards.cycleBy])],
    ['rewards.afterCycle', t(...ENDINGS[rewards.afterCycle])],
    ...days('newcomer'),
    ...rewards.milestones.map(({ streak = 0, total, repeat = 'once', ...prize }): Line => [
      'rewards.milestones',
      describeEntry(prize, language),
      `${total === undefined ? t(`streak ${streak}`, `连签 ${streak}`) : t(`${total} days in all`, `累计 ${total} 天`)} · ${t(...REPEATS[repeat])}`,
    ]),
    ...bonuses('weekly'),
    ...bonuses('monthly'),
    ...rewards.boosts.map(({ name, multiplier, from, to, weekdays }, index): Line => {
      const dates = (from ?? to) && [from, to].map((day) => (day ? date(day) : '…')).join(' – ');
      const text = [`${name} ×${multiplier}`, dates, describeWeekdays(weekdays, language)].filter(Boolean).join(' · ');
      return ['rewards.boosts', text, String(index + 1)];
    }),
    ['rewards.outageMultiplier', `×${rewards.outageMultiplier}`],
  ];
}

function itemLines(items: Settings['items'], { t, number }: Language): Line[] {
  return Object.entries(items).flatMap(([code, { name, imageUrl, stock }]): Line[] => [
    [
      'items',
      typeof name === 'object'
        ? Object.entries(name)
            .map((pair) => pair.join(': '))
            .sort()
            .join(', ')
        : name,
      `${code} · ${t('name', '名称')}`,
    ],
    ['items', imageUrl, `${code} · ${t('picture', '图片')}`],
    ['items', typeof stock === 'number' ? number(stock) : null, `${code} · ${t('stock', '库存')}`],
  ]);
}

/** Each setting that is set, in words, by its name. */
export function describeSettings(settings: Settings, language: Language): Map<string, string> {
  const { t, date, number } = language;
  const plain = (value: string | number | boolean | null): string | null =>
    typeof value === 'boolean'
      ? value
        ? t('Yes', '是')
        : t('No', '否')
      : typeof value === 'number'
        ? number(value)
        : value;
  const { streakBy, restDays, weekStartsOn, startsOn, endsOn, rewards, items, points, freezes, makeUp, ...others } =
    settings;
  const { expire } = points;
  const lines: Line[] = [
    ['streakBy.period', t(...PERIODS[streakBy.period])],
    ['streakBy.days', streakBy.period === 'day' ? null : number(streakBy.days)],
    ...rewardLines(rewards, language),
    ...itemLines(items, language),
    [
      'points.expire',
      expire &&
        t(
          `The end of the ${expire.endOf}, ${expire.after} after their own`,
          `获得后再过 ${expire.after} ${expire.endOf === 'year' ? '年的年底' : '个月的月底'}`,
        ),
    ],
    ...Object.entries(freezes).map(([name, value]): Line => [`freezes.${name}`, plain(value)]),
    ...Object.entries(makeUp).map(([name, value]): Line => [`makeUp.${name}`, plain(value)]),
    ['startsOn', startsOn && date(startsOn)],
    ['endsOn', endsOn && date(endsOn)],
    ['weekStartsOn', weekdayName(weekStartsOn, language)],
    ['restDays', describeWeekdays(restDays, language)],
    ...Object.entries(others).map(([name, value]): Line => [name, plain(value)]),
  ];
  return new Map(
    lines.flatMap(([path, text, part]) => (text ? [[fullNameOf(path, t) + (part ? ` · ${part}` : ''), text]] : [])),
  );
}
