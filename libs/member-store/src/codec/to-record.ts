import type { Program } from '@daymark/program';
import { addMonths, forgetBefore, lastClosedMonth, type Member } from '@daymark/rules';
import { encodeRecord, NO_RECORD } from './record';

/** The record for a member whose closed months MySQL is known to hold. */
export function toRecord(program: Program, member: Member, version: number): Buffer {
  if (version === 0) return NO_RECORD;
  const firstOpenMonth = addMonths(lastClosedMonth(program.now(), program.rules), 1);
  return encodeRecord({ member: forgetBefore(member, firstOpenMonth, program.rules), version });
}
