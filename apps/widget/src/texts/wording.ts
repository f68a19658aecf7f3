import type { Snapshot } from '../service/snapshot';
import { sumOf, type Prize } from '../state/prizes';
import { CHINESE } from './chinese';
import { ENGLISH, type Texts } from './english';

const MOST_DAYS_NAMED = 3;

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

export function daysText(days: readonly string[], texts: Texts): string {
  if (days.length > MOST_DAYS_NAMED) return texts.someDays(days.length);
  return texts.list(days.map((day) => dateText(day, texts)));
}

/** Undefined while the member may check in and buy. */
export function closedText({ program: { startsOn, endsOn }, member }: Snapshot, texts: Texts): string | undefined {
  const long = (day: string): string => dateText(day, texts, { dateStyle: 'long' });
  if (member.blocked) return texts.blocked;
  if (startsOn !== null && member.today < startsOn) return texts.startsOn(long(startsOn));
  return endsOn !== null && member.today > endsOn ? texts.endedOn(long(endsOn)) : undefined;
}

export function itemOf(code: string, { program: { items } }: Snapshot): Snapshot['program']['items'][string] {
  return (Object.hasOwn(items, code) ? items[code] : undefined) ?? {};
}

function itemName(code: string, snapshot: Snapshot, { locale }: Texts): string {
  const { name = code } = itemOf(code, snapshot);
  if (typeof name === 'string') return name;
  const language = locale.slice(0, 2);
  const related = Object.entries(name).find(([tag]) => tag.startsWith(`${language}-`))?.[1];
  return name[locale] ?? name[language] ?? related ?? name.en ?? Object.values(name)[0] ?? code;
}

/** Such as "103 points and a badge". Empty if they come to nothing. */
export function prizesText(prizes: readonly Prize[], snapshot: Snapshot, texts: Texts): string {
  const [points, freezes, cards] = [sumOf(prizes, 'points'), sumOf(prizes, 'freezes'), sumOf(prizes, 'makeUpCards')];
  const [least, most] = [points + sumOf(prizes, 'min'), points + sumOf(prizes, 'max')];
  const codes = prizes.flatMap(({ item }) => item ?? []);
  const items = [...new Set(codes)].map((code) => {
    const times = codes.filter((other) => other === code).length;
    return itemName(code, snapshot, texts) + (times > 1 ? ` ×${times}` : '');
  });
  const words = [
    most > 0 && (least < most ? `${least}–` : '') + texts.somePoints(most),
    ...items,
    freezes > 0 && texts.someFreezes(freezes),
    cards > 0 && texts.someCards(cards),
    prizes.some(({ oneOf }) => oneOf) && texts.draw,
  ];
  return texts.list(words.filter((word) => word !== false));
}
