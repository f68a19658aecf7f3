import { flagIn, isNull, plainValue } from './cells';
import { HINTS, nameKey } from './column-names';
import type { Header, MarkColumn } from './columns';
import { quoted, RowFault } from './import-fault';
import type { Layout } from './layout';

export const IMPORTED_STATES = ['checked', 'made_up', 'frozen', 'excused'] as const;
export type ImportedState = (typeof IMPORTED_STATES)[number];
/** Where a row's columns differ, the later of these stands. */
const STATUSES = [...IMPORTED_STATES, 'missed'] as const;
export type DayStatus = (typeof STATUSES)[number];

/** As `nameKey` writes them. `YES_MANUAL`, `YES_AUTO`, `SKIP` and `UNKNOWN` are Loop Habit Tracker's. */
const WORDS: Record<DayStatus, string> = {
  checked:
    'checked checkedin checkin signed signedin sign signin done complete completed present attended success successful ok normal ' +
    'regular daily valid yesmanual 签到 已签到 已签 正常 正常签到 普通签到 每日签到 签到成功 成功 打卡 已打卡 正常打卡 出勤 完成 已完成 有效',
  made_up: 'madeup makeup backfill backfilled repair repaired retroactive 补签 已补签 补签到 补签成功 补卡 已补卡',
  frozen: 'frozen',
  excused: 'excused leave onleave skip yesauto 请假 休假',
  missed:
    'missed miss absent unchecked unsigned notsigned notsignedin notchecked notcheckedin notdone incomplete fail failed failure ' +
    'canceled cancelled revoked invalid deleted unknown 未签到 未签 漏签 缺签 断签 未打卡 缺卡 缺勤 未完成 失败 签到失败 无效 取消 已取消 撤销 已撤销 作废',
};
const STATUS_OF_WORD = new Map(STATUSES.flatMap((status) => WORDS[status].split(' ').map((word) => [word, status])));
/** Words that any column may hold about something else, such as a city that is unknown. */
const EVERYDAY_WORD = /^(?:unknown|miss|leave|skip|frozen|repair|makeup)$/;

const MAX_WORD_LENGTH = 20;

function wordIn(cell: string): DayStatus | undefined {
  return cell.length > MAX_WORD_LENGTH ? undefined : STATUS_OF_WORD.get(nameKey(cell));
}

/** Reads `1:checked,2:made_up,0:missed`. Null if it is not written so. */
export function parseStatusValues(text: string): Map<string, DayStatus> | null {
  const meanings = new Map<string, DayStatus>();
  for (const pair of text.split(',')) {
    const [, value = '', name] = /^(.*):\s*(\w+)\s*$/.exec(pair) ?? [];
    const status = STATUSES.find((known) => known === name);
    if (status === undefined) return null;
    meanings.set(plainValue(value.trim()), status);
  }
  return meanings;
}

export interface StatusOptions {
  readonly statusColumn?: string;
  readonly statusValues?: string;
}

/** Tells whether each row of a file is a check-in, and refuses one of which a column leaves that open. */
export class StatusReader {
  private readonly given: ReadonlyMap<string, DayStatus>;
  private readonly firstValues = new Map<number, string>();
  private readonly doubts: [index: number, isDoubtful: (cell: string) => boolean][];
  private readonly activities: number[];

  constructor(
    private readonly header: Header,
    private readonly layout: Layout,
    private readonly options: StatusOptions,
  ) {
    this.given = parseStatusValues(options.statusValues ?? '') ?? new Map();
    const keyOf = (index: number): string => header.keys[index] ?? '';
    const unread = layout.kind === 'days' ? layout.ignored.filter((index) => keyOf(index) !== '') : [];
    this.doubts = unread.map((index) => [index, doubtsFor(keyOf(index))]);
    this.activities = unread.filter((index) => HINTS.activity.test(keyOf(index)));
  }

  read(cells: readonly string[]): DayStatus {
    let status: DayStatus = 'checked';
    for (const mark of this.layout.marks) {
      const said = this.readMark(mark, cells[mark.index] ?? '');
      if (STATUSES.indexOf(said) > STATUSES.indexOf(status)) status = said;
    }
    if (status === 'checked') this.refuseDoubts(cells);
    if (status !== 'missed') this.refuseMixedActivities(cells);
    return status;
  }

  private readMark(mark: MarkColumn, value: string): DayStatus {
    const { statusColumn } = this.options;
    const column = this.header.names[mark.index] ?? '';
    const isExplained =
      statusColumn === undefined
        ? mark.kind !== 'madeUp' && mark.kind !== 'undone'
        : nameKey(statusColumn) === nameKey(column);
    const status =
      (isExplained && this.given.size > 0 ? this.given.get(plainValue(value)) : undefined) ??
      this.meaningOf(mark, value);
    if (status !== undefined) return status;
    throw new RowFault(
      'unclear_status',
      `${quoted(column)} is ${quoted(value)}, which leaves open whether the user checked in. Say what its values mean with ` +
        'statusColumn and statusValues, such as statusValues=1:checked,2:made_up,0:missed, or name it in ignoreColumns.',
      { column, value },
    );
  }

  private meaningOf({ kind, index }: MarkColumn, cell: string): DayStatus | undefined {
    const flag = isNull(cell) ? false : flagIn(cell);
    if (flag === undefined) return wordIn(cell);
    if (kind === 'madeUp') return flag ? 'made_up' : 'checked';
    if (kind === 'undone') return flag ? 'missed' : 'checked';
    if (kind === 'type') return this.isAsInFirstRow(index, String(flag)) ? 'checked' : undefined;
    if (flag) return 'checked';
    // An empty cell may be a column that was never filled, and many systems write the status 0 for "normal".
    return isNull(cell) || (kind === 'status' && plainValue(cell) === '0') ? undefined : 'missed';
  }

  private isAsInFirstRow(index: number, value: string): boolean {
    if (!this.firstValues.has(index)) this.firstValues.set(index, value);
    return this.firstValues.get(index) === value;
  }

  private refuseDoubts(cells: readonly string[]): void {
    for (const [index, isDoubtful] of this.doubts) {
      const [column = '', value = ''] = [this.header.names[index], cells[index]];
      if (isNull(value) || !isDoubtful(value)) continue;
      throw new RowFault(
        'unread_status',
        `${quoted(column)} is ${quoted(value)}, so the row may not be a plain check-in. Name that column as statusColumn, or in ignoreColumns.`,
        { column, value },
      );
    }
  }

  private refuseMixedActivities(cells: readonly string[]): void {
    for (const index of this.activities) {
      const [column = '', value = ''] = [this.header.names[index], cells[index]];
      if (this.isAsInFirstRow(index, value)) continue;
      throw new RowFault(
        'mixed_activities',
        `${quoted(column)} changes to ${quoted(value)}. Import each into a program of its own, or name that column in ignoreColumns to count them as one.`,
        { column, value },
      );
    }
  }
}

/** Which values of a column that is not read suggest that it should be. */
function doubtsFor(key: string): (cell: string) => boolean {
  if (HINTS.makeUp.test(key)) return (cell) => !/^[-0: ]+$/.test(cell);
  const isVerdict = HINTS.verdict.test(key) && !HINTS.amount.test(key);
  const isAside = HINTS.aside.test(key);
  return (cell) => {
    const flag = flagIn(cell);
    if (flag !== undefined) return isVerdict || (!flag && !isAside && /^(?:no|false|否)$/i.test(cell));
    if (/^\d/.test(cell)) return false;
    return (wordIn(cell) ?? 'checked') !== 'checked' && !EVERYDAY_WORD.test(cell.toLowerCase());
  };
}
