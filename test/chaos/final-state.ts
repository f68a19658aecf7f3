import { setTimeout as sleep } from 'node:timers/promises';
import { createConnection } from 'mariadb';
import pLimit from 'p-limit';
import { until, type ProgramApi } from '../support/api';
import type { Entry, Figures } from './history';
import { dateOf, dayOf } from './scenario';

const READS_AT_ONCE = 16;
/** Expiries wait for 15 seconds after Redis was away. */
const EXPIRY_TIMEOUT_MS = 60_000;

export interface FinalState {
  /** As Redis serves them. */
  readonly member;
  readonly ledger: Entry[];
  /** The state of each day of the run, by its number. */
  readonly states: string[];
  /** Straight from the tables. */
  readonly inMysql: { points: number; totalDays: number; days: number[] };
}

export interface Ending {
  readonly members: Map<string, FinalState>;
  readonly report: Figures & { items: Figures[] };
  readonly items: { stock: number; given: number }[];
}

/** Reads how the run ended. The clock stands on its last day. */
export async function readEnding(
  program: ProgramApi,
  databaseUrl: string,
  userIds: readonly string[],
  lastDay: number,
): Promise<Ending> {
  const readReport = () => program.get(`/stats/points?from=${dateOf(0)}&to=${dateOf(lastDay)}`);
  // A read sees an expiry before it is booked. One that never is, is the checker's to tell.
  let members: Ending['members'];
  for (const deadline = performance.now() + EXPIRY_TIMEOUT_MS; ; await sleep(1000)) {
    await until(readReport, EXPIRY_TIMEOUT_MS);
    members = await readMembers(program, databaseUrl, userIds, lastDay);
    const isBooked = [...members.values()].every(({ member, inMysql }) => member.points >= inMysql.points);
    if (isBooked || performance.now() > deadline) break;
  }
  return { members, report: await until(readReport), items: (await until(() => program.get('/items'))).items };
}

/** Reads each member through the API and from MySQL. */
async function readMembers(program: ProgramApi, databaseUrl: string, userIds: readonly string[], lastDay: number) {
  const months = new Set(Array.from({ length: lastDay + 1 }, (_, day) => dateOf(day).slice(0, 7)));
  const stored = await readTables(databaseUrl, program.id);
  const read = async (userId: string): Promise<FinalState> => {
    const user = program.user(userId);
    const member = await user.get();
    expect(member.stale).toBeUndefined();
    const states = [];
    for (const month of months) {
      for (const { day, state } of (await user.get(`/calendar/${month}`)).days) states[dayOf(day)] = state;
    }
    const inMysql = stored.get(userId) ?? { points: 0, totalDays: 0, days: [] };
    return { member, ledger: await user.ledger(1000), states, inMysql };
  };
  const inTurn = pLimit(READS_AT_ONCE);
  return new Map(
    await Promise.all(userIds.map((id) => inTurn(async () => [id, await until(() => read(id))] as const))),
  );
}

async function readTables(databaseUrl: string, programId: string) {
  const connection = await createConnection(databaseUrl.replace('mysql:', 'mariadb:'));
  const rowsOf = (table: string) =>
    connection.query(`SELECT t.* FROM ${table} t JOIN program p ON p.key = t.program_key WHERE p.id = ?`, [programId]);
  try {
    const stored = new Map<string, FinalState['inMysql']>();
    for (const row of await rowsOf('member'))
      stored.set(String(row.user_id), { points: Number(row.points), totalDays: row.total_days, days: [] });
    for (const row of [...(await rowsOf('user_sign_history')), ...(await rowsOf('user_sign'))]) {
      const first = dayOf(String(row.month).replace(/(\d\d)$/, '-$1-01'));
      for (let bit = 0; bit < 31; bit++)
        if (row.sign_record & (1 << bit)) stored.get(String(row.user_id)).days.push(first + bit);
    }
    return stored;
  } finally {
    await connection.end();
  }
}
