import { LaunchError } from '../launch.error';

/** Braces round anything else, as in a Cluster's hash tag, are plain text. */
const PLACEHOLDER = /(\{(?:user|(?:(?:yyyy|MM|dd)[^{}A-Za-z]*)+)\})/;
const FIELD = /(user|yyyy|MM|dd)/;
const SHAPES = ['MM user yyyy', 'user yyyy', 'MM dd yyyy'];

export interface KeyName {
  readonly key: string;
  /** Absent in the key of one day. */
  readonly user?: string;
  /** `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. */
  readonly date: string;
}

interface Token {
  readonly text: string;
  readonly isField: boolean;
}

/** A pattern such as `sign:{yyyyMM}:{user}`: a key for each user and month, each user and year, or each day. */
export class KeyPattern {
  readonly glob: string;
  readonly hasUser: boolean;
  private readonly regex: RegExp;

  constructor(pattern: string) {
    const tokens = tokensOf(pattern);
    const fields = tokens.filter(({ isField }) => isField).map(({ text }) => text);
    if (!SHAPES.includes(fields.sort().join(' '))) {
      throw new LaunchError(
        '--pattern must have {user} and a month or a year, as in sign:{yyyyMM}:{user} or sign:{yyyy}:{user}, ' +
          'or only a day, as in sign:{yyyyMMdd}.',
      );
    }
    this.hasUser = fields.includes('user');
    this.glob = pattern
      .split(PLACEHOLDER)
      .map((text, index) => (isMatch(index) ? '*' : text.replace(/[\\*?[\]]/g, '\\$&')))
      .join('');
    this.regex = new RegExp(`^${tokens.map(toRegex).join('')}$`, 's');
  }

  read(key: string): KeyName | undefined {
    const groups = this.regex.exec(key)?.groups as Partial<Record<string, string>> | undefined;
    if (!groups) return undefined;
    const parts = [groups.yyyy, groups.MM, groups.dd].flatMap((part) => part?.padStart(2, '0') ?? []);
    return { key, user: groups.user, date: parts.join('-') };
  }
}

/** Splitting by a group puts its matches at the odd places. */
function isMatch(index: number): boolean {
  return index % 2 === 1;
}

function tokensOf(pattern: string): Token[] {
  const inPlaceholder = (placeholder: string): Token[] =>
    placeholder
      .slice(1, -1)
      .split(FIELD)
      .map((text, index) => ({ text, isField: isMatch(index) }));
  return pattern
    .split(PLACEHOLDER)
    .flatMap((text, index) => (isMatch(index) ? inPlaceholder(text) : { text, isField: false }))
    .filter(({ text }) => text !== '');
}

function toRegex({ text, isField }: Token, index: number, tokens: Token[]): string {
  if (!isField) return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  if (text === 'user') return '(?<user>.+)';
  if (text === 'yyyy') return '(?<yyyy>\\d{4})';
  // Between separators, a month or a day is clear without its leading zero.
  const touchesField = tokens[index - 1]?.isField === true || tokens[index + 1]?.isField === true;
  return `(?<${text}>\\d{${touchesField ? '2' : '1,2'}})`;
}
