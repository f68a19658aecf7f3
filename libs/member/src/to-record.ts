import type { Program } from '@daymark/program';
import { addMonths, forgetBefore, lastClosedMonth, type Member } from '@daymark/rules';
import { encodeRecord } from './codec/record';

/** The record for a member whose closed months MySQL is known to hold. */
export function toRecord(program: Program, member: Member, version: number): Buffer {
  const firstOpenMonth = addMonths(lastClosedMonth(program.now(), program.rules), 1);
  return encodeRecord({ member: forgetBefore(member, firstOpenMonth), version });
}
