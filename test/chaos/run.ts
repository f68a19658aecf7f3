import { setTimeout as sleep } from 'node:timers/promises';
import { until, type ProgramApi } from '../support/api';
import { violationsIn } from './checker';
import { Clients } from './clients';
import { Dice } from './dice';
import { Errands } from './errands';
import { FAULTS, schedule, type FaultName, type Witness } from './faults';
import { FeedWatch } from './feed-watch';
import { readEnding } from './final-state';
import type { History } from './history';
import { JournalWatch } from './journal-watch';
import { ReportWatch } from './report-watch';
import type { Rig } from './rig';
import { dateOf, DRAW, SETTINGS, stockFor } from './scenario';
import { Traffic } from './traffic';

/** About how long a fault takes with its recovery. It sets the rate at which the requests last through the faults. */
const SECONDS_PER_FAULT = 5;
const MAX_PER_SECOND = 1000;
const MIN_DAYS = 20;
const MIN_MEMBERS = 100;
const RECOVERY_TIMEOUT_MS = 60_000;
/** A day lasts seconds here, and a replay after the next day is slow, so unreplayed outages must not pile up. */
const MAX_JOURNAL_AGE_MS = 10_000;
const DRAIN_TIMEOUT_MS = 180_000;

export interface Plan {
  readonly seed: number;
  /** The run goes on until it has had this many faults, and this many acknowledged requests. */
  readonly faults: number;
  readonly requests: number;
  readonly kinds?: readonly FaultName[];
  readonly replay?: boolean;
  readonly recovery?: boolean;
  readonly onFault?: (name: FaultName, number: number, acknowledged: number, badAnswers: string[]) => void;
}

export type Report = Awaited<ReturnType<typeof runChaos>>;

const secondsSince = (start: number) => Math.round((performance.now() - start) / 1000);

export async function runChaos(rig: Rig, plan: Plan) {
  const startedAt = performance.now();
  const memberCount = Math.max(MIN_MEMBERS, Math.ceil(plan.requests / Math.max(MIN_DAYS, plan.faults / 2)));
  const stock = stockFor(memberCount);
  const program = await rig.replicas[0].api.createProgram({ ...SETTINGS, items: { [DRAW.item]: { stock } } });
  const userIds = Array.from({ length: memberCount }, (_, index) => `user-${index}`);
  const members = new Map(userIds.map((userId) => [userId, { checkIns: [], purchases: [] }]));
  const history: History = {
    members,
    stock,
    losses: [],
    badAnswers: [],
    excuses: [],
    reports: [],
    told: new Map(),
    atRisk: new Map(),
    catchUpDays: [],
    faults: [],
  };
  await recovered(rig, program);

  const journals = new JournalWatch(rig.replicas, plan.replay ?? true);
  const dice = new Dice(`traffic ${plan.seed}`);
  const clients = new Clients(rig.replicas, program.path, history, journals, dice);
  const perSecond = Math.min(MAX_PER_SECOND, plan.requests / (plan.faults * SECONDS_PER_FAULT));
  const errands = new Errands(clients, history, userIds, dice);
  const feed = new FeedWatch(clients, program.path, history, errands);
  const traffic = new Traffic(clients, errands, feed, userIds, perSecond, dice);
  const reports = new ReportWatch(clients, program.path, history, journals);
  const witness: Witness = {
    noteEntriesOf: (stretch) => feed.noteEntriesOf(stretch),
    keepsRedis: plan.recovery ?? true,
  };
  const { faults } = history;
  try {
    const faultDice = new Dice(`faults ${plan.seed}`);
    for (const name of schedule(plan.kinds ?? (Object.keys(FAULTS) as FaultName[]), faultDice)) {
      await sleep(faultDice.between(200, 800));
      if (faults.length >= plan.faults && clients.acknowledged >= plan.requests) break;
      await traffic.easeDuring(
        awaitJournals(rig, () => performance.now() - journals.storedBefore < MAX_JOURNAL_AGE_MS),
      );
      plan.onFault?.(name, faults.length + 1, clients.acknowledged, history.badAnswers);
      faults.push({ name, startedAt: performance.now(), day: clients.latestDay });
      const [{ storedBefore }, { endedDays }] = [journals, clients];
      await FAULTS[name].strike(rig, faultDice, witness);
      if ('losesRedisWrites' in FAULTS[name]) history.losses.push({ storedBefore, endedAt: performance.now() });
      for (let day = endedDays; name === 'MySQL rolled back' && day <= clients.latestDay; day++)
        history.catchUpDays.push(day);
      await recovered(rig, program);
    }
  } finally {
    reports.stop();
    await traffic.stop().finally(() => Promise.all([journals.stop(), feed.stop()]));
  }

  const trafficSeconds = secondsSince(startedAt);
  await awaitJournals(rig, () => rig.replicas.every((replica) => replica.journalFiles().length === 0));
  await feed.readToEnd();
  // A replica that was started again listens on another port.
  const reopened = rig.replicas[0].api.program(program.id);
  await reopened.setClock(dateOf(clients.latestDay));
  const { violations, entries, evidence } = await check(rig, reopened, history, clients.latestDay);
  const { acknowledged, statuses } = clients;
  const seconds = secondsSince(startedAt);
  return {
    faults: faults.map(({ name }) => name),
    acknowledged,
    statuses,
    members: memberCount,
    days: clients.latestDay + 1,
    entries,
    violations,
    evidence,
    loggedErrors: rig.replicas.flatMap((replica) => replica.errors.splice(0)),
    trafficSeconds,
    seconds,
  };
}

/** A fault is over once each replica answers from both stores. Replays and rebuilds may run into the next one. */
function recovered(rig: Rig, program: ProgramApi) {
  const reachesBothStores = async (replica) => {
    const answer = await replica.send('GET', `${program.path}/users/nobody/ledger`);
    if (answer?.status !== 200 || answer.body.stale)
      throw new Error(`A replica has not recovered: ${JSON.stringify(answer)}\n${replica.log}`);
  };
  return Promise.all(rig.replicas.map((replica) => until(() => reachesBothStores(replica), RECOVERY_TIMEOUT_MS)));
}

function awaitJournals({ replicas }: Rig, haveCaughtUp: () => boolean) {
  return until(() => {
    if (!haveCaughtUp()) throw new Error(`The journals do not catch up:\n${replicas.map(({ log }) => log).join('\n')}`);
  }, DRAIN_TIMEOUT_MS);
}

async function check(rig: Rig, program: ProgramApi, history: History, lastDay: number) {
  history.badAnswers.push(...rig.replicas.flatMap((replica) => replica.crashes.splice(0)));
  const evidence = { history, ending: await readEnding(program, rig.mysql.url, [...history.members.keys()], lastDay) };
  // The service's own audit also sees what the API does not show, such as the day bitmaps. It comes first, because the
  // checker can hold this thread for longer than a replica keeps an idle connection.
  const audit = await program.runJob('verify').catch((error) => ({ error: String(error) }));
  const violations = violationsIn(evidence);
  const entries: Record<string, number> = {};
  for (const { ledger } of evidence.ending.members.values())
    for (const { kind } of ledger) entries[kind] = (entries[kind] ?? 0) + 1;
  if (audit.mismatches !== 0) violations.push({ rule: 'stores differ', detail: JSON.stringify(audit) });
  return { violations, entries, evidence };
}
