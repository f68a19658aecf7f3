import { LaunchError } from '../launch.error';

const PLACEHOLDER = /(\{(?:user|(?:yyyy|MM|dd|[-_/.:])+)\})/;
const PARTS: Record<string, string> = { yyyy: '(?<year>\\d{4})', MM: '(?<month>\\d\\d)', dd: '(?<day>\\d\\d)' };

export interface KeyName {
  readonly user?: string;
  /** `YYYY-MM`, or `YYYY-MM-DD` for a key of one day. */
  readonly date: string;
}

/** A pattern such as `sign:{yyyyMM}:{user}`: either a key for each user and month, or one for each day. */
export class KeyPattern {
  readonly glob: string;
  private readonly regex: RegExp;

  constructor(pattern: string) {
    const pieces = pattern.split(PLACEHOLDER);
    const fields =
      pieces
        .filter((_, index) => index % 2 === 1)
        .join('')
        .match(/user|yyyy|MM|dd/g) ?? [];
    if (!['MM user yyyy', 'MM dd yyyy'].includes(fields.sort().join(' '))) {
      throw new LaunchError(
        '--pattern must have {user} and {yyyyMM}, as in sign:{yyyyMM}:{user}, or only a day, as in sign:{yyyyMMdd}.',
      );
    }
    const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    const toRegex = (field: string): string =>
      field === '{user}'
        ? '(?<user>.+)'
        : escaped(field.slice(1, -1)).replace(/yyyy|MM|dd/g, (part) => PARTS[part] ?? '');
    this.glob = pieces.map((piece, index) => (index % 2 === 1 ? '*' : piece.replace(/[\\*?[\]]/g, '\\$&'))).join('');
    this.regex = new RegExp(
      `^${pieces.map((piece, index) => (index % 2 === 1 ? toRegex(piece) : escaped(piece))).join('')}$`,
      's',
    );
  }

  read(key: string): KeyName | undefined {
    const groups = this.regex.exec(key)?.groups as Partial<Record<string, string>> | undefined;
    return groups && { user: groups.user, date: [groups.year, groups.month, groups.day].filter(Boolean).join('-') };
  }
}
