import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/api';
import type { Dice } from './dice';
import type { Rig } from './rig';

/** What a fault needs of the run around it. */
export interface Witness {
  /** Writes down every entry that MySQL gets from the start of `stretch` to its end, when MySQL must take no more. */
  readonly noteEntriesOf: <T>(stretch: () => Promise<T>) => Promise<T>;
  /** False to lose Redis with MySQL's latest writes, as if Daymark threw away a Redis that is ahead. */
  readonly keepsRedis: boolean;
}

interface Fault {
  /** Breaks something, lets the traffic meet it, and mends it. */
  readonly strike: (rig: Rig, dice: Dice, witness: Witness) => Promise<void>;
  readonly losesRedisWrites?: true;
}

const CATCH_UP_TIMEOUT_MS = 120_000;

const briefly = (dice: Dice) => sleep(dice.between(200, 900));
/** A lock lives for two seconds. */
const pastTheLock = (dice: Dice) => sleep(dice.between(2200, 3000));

export const FAULTS = {
  'replica killed': {
    async strike({ replicas }, dice) {
      const replica = replicas[dice.between(0, 1)];
      await replica.end('SIGKILL');
      await replica.start();
    },
  },
  'replica restarted': {
    async strike({ replicas }, dice) {
      const replica = replicas[dice.between(0, 1)];
      const code = await replica.end('SIGTERM');
      if (code !== 0) replica.crashes.push(`Exit code ${code} after SIGTERM: ${replica.log}`);
      await replica.start();
    },
  },
  'replica frozen': {
    async strike({ replicas }, dice) {
      const replica = replicas[dice.between(0, 1)];
      replica.signal('SIGSTOP');
      await pastTheLock(dice);
      replica.signal('SIGCONT');
    },
  },
  'Redis killed': {
    async strike({ redis }, dice) {
      await redis.kill();
      await briefly(dice);
      await redis.restart();
    },
  },
  'Redis frozen': {
    async strike({ redis }, dice) {
      redis.process.freeze();
      await pastTheLock(dice);
      redis.process.thaw();
    },
  },
  'Redis out of memory': {
    async strike({ redis }, dice) {
      await redis.call('CONFIG', 'SET', 'maxmemory', 1);
      await briefly(dice);
      await redis.call('CONFIG', 'SET', 'maxmemory', 0);
    },
  },
  'Redis flushed': {
    losesRedisWrites: true,
    async strike({ redis }) {
      await redis.call('FLUSHALL');
    },
  },
  'Redis restored from a backup': {
    losesRedisWrites: true,
    async strike({ redis }, dice) {
      // A very young copy can hold all that MySQL has, and lack only what is on its way there.
      const backup = redis.backUp();
      await sleep(dice.chance(50) ? dice.between(20, 150) : dice.between(500, 2000));
      await redis.kill();
      await redis.restartFrom(backup);
    },
  },
  'Redis failed over to a stale replica': {
    losesRedisWrites: true,
    async strike({ redis }, dice) {
      await redis.leaveStandbyBehind();
      await sleep(dice.chance(50) ? dice.between(20, 150) : dice.between(300, 900));
      await redis.kill();
      await redis.promoteStandby();
    },
  },
  'Redis replaced by an empty server': {
    losesRedisWrites: true,
    async strike({ redis }, dice) {
      await redis.kill();
      await briefly(dice);
      await redis.restartFrom();
    },
  },
  'MySQL killed': {
    async strike({ mysql: { process: mysql } }) {
      await mysql.kill();
      await mysql.start();
    },
  },
  'MySQL frozen': {
    async strike({ mysql: { process: mysql } }, dice) {
      mysql.freeze();
      // The longer one outlasts the five seconds that a query may take.
      await (dice.chance(30) ? sleep(5500) : pastTheLock(dice));
      mysql.thaw();
    },
  },
  'MySQL read-only': {
    async strike({ mysql }, dice) {
      await mysql.setReadOnly(true);
      await (dice.chance(50) ? briefly(dice) : pastTheLock(dice));
      await mysql.setReadOnly(false);
    },
  },
  'MySQL rolled back': {
    async strike({ mysql, redis }, dice, { noteEntriesOf, keepsRedis }) {
      const backup = await noteEntriesOf(async () => {
        const copy = await mysql.backUp();
        await sleep(dice.chance(30) ? dice.between(20, 150) : dice.between(500, 3000));
        await mysql.setReadOnly(true);
        return copy;
      });
      const partitions = await mysql.partitions();
      await mysql.process.kill();
      if (!keepsRedis) await redis.call('FLUSHALL');
      await mysql.restartFrom(backup);
      // Until MySQL has caught up, only Redis has some of the data, so to lose that would be a second fault.
      await until(async () => expect(await mysql.hasCaughtUpWith(partitions)).toBe(true), CATCH_UP_TIMEOUT_MS);
    },
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;

/** Goes through all the kinds in a new order each time, so that a short run meets each. */
export function* schedule(kinds: readonly FaultName[], dice: Dice): Generator<FaultName> {
  for (;;) yield* dice.shuffled(kinds);
}
