import { setTimeout as sleep } from 'node:timers/promises';
import { until } from './api';
import { Servers } from './cluster';
import { Deployment } from './deployment';
import { journalsEmptied } from './own-stores';

const RETURNING = 1000;
const MAX_USERS = 20_000;
const USERS_PER_REQUEST = 10;
const PACE_MS = 25;

const userIds = (from, count) => Array.from({ length: count }, (_, i) => `user-${from + i}`);

/** Servers and deployments that last for one test. */
export function useTopology() {
  const servers = new Servers();
  const deployments: Deployment[] = [];
  afterEach(async () => {
    for (const deployment of deployments.splice(0)) await deployment.stop();
    await servers.stop();
  });
  async function deploy(REDIS_URL: string, env = {}) {
    deployments.push(await Deployment.create({ REDIS_URL, ...env }));
    return deployments.at(-1);
  }
  return { servers, deploy };
}

/** Check-ins on 2 April, first by members who came on 1 April and then by new ones. Each is sent to every replica. */
export class Traffic {
  private sent = 0;

  private constructor(
    private readonly deployment: Deployment,
    readonly programId: string,
    public replicas,
  ) {}

  static async on(deployment: Deployment) {
    const replicas = [await deployment.start(), await deployment.start()];
    const rewards = { cycle: [10, 20], outageMultiplier: 1 };
    const program = await replicas[0].api.createProgram({ clock: '2026-04-01T12:00:00Z', rewards });
    await program.checkInAll(userIds(0, RETURNING));
    await program.setClock('2026-04-02');
    const traffic = new Traffic(deployment, program.id, replicas);
    await until(async () => expect((await traffic.programs[1].user('x').get()).today).toBe('2026-04-02'));
    await journalsEmptied(...replicas);
    return traffic;
  }

  get programs() {
    return this.replicas.map(({ api }) => api.program(this.programId));
  }

  /** The statuses of the answers, all of which must be acknowledgements. */
  async send(count = USERS_PER_REQUEST): Promise<string[]> {
    const users = userIds((this.sent += count) - count, count);
    const answers = (await Promise.all(this.programs.map((program) => program.checkInAll(users)))).flat();
    expect(answers.filter(({ status }) => !['checked_in', 'already_checked_in', 'queued'].includes(status))).toEqual(
      [],
    );
    return answers.map(({ status }) => status);
  }

  async during(event: () => Promise<unknown>) {
    let isOver = false;
    const flow = async () => {
      while (!isOver && this.sent < MAX_USERS) await Promise.all([this.send(), sleep(PACE_MS)]);
    };
    await Promise.all([flow(), event().finally(() => (isOver = true))]);
  }

  /** Waits until Redis takes the check-ins of every replica again. So many users cover the partitions. */
  served() {
    return until(async () => expect(await this.send(100)).not.toContain('queued'), 30_000);
  }

  async expectEachCountedOnce() {
    await journalsEmptied(...this.replicas);
    const both = Math.min(this.sent, RETURNING);
    const expected = { members: Math.max(this.sent, RETURNING), days: this.sent + RETURNING, both };
    const [found] = await this.deployment.query(
      `SELECT COUNT(*) AS members, SUM(points = 30) AS \`both\`, SUM(points) AS points,
         (SELECT SUM(sign_days) FROM user_sign) AS days FROM member`,
    );
    expect(found).toEqual({ ...expected, points: 10 * expected.days + 10 * both });
  }
}
