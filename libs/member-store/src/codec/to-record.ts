import type { Program } from '@daymark/program';
import { addMonths, forgetBefore, lastClosedMonth, type Member } from '@daymark/rules';
import { encodeRecord, NO_RECORD } from './record';

/** With `isInMysql`, the closed months were seen there, and the record goes without them. */
export function toRecord(program: Program, member: Member, version: number, isInMysql = true): Buffer {
  if (version === 0) return NO_RECORD;
  if (!isInMysql) return encodeRecord({ member, version });
  const firstOpenMonth = addMonths(lastClosedMonth(program.now(), program.rules), 1);
  return encodeRecord({ member: forgetBefore(member, firstOpenMonth, program.rules), version });
}
