import { setTimeout as sleep } from 'node:timers/promises';
import { Outbox } from '@daymark/member-store';
import { Programs } from '@daymark/program';
import { parseDay } from '@daymark/rules';
import { decodeRecord, encodeRecord } from '../../libs/member-store/src/codec/record';
import { place } from '../../libs/member-store/src/redis/placement';
import { bucketKey, dayKey } from '../../libs/member-store/src/redis/shard';
import { Shards } from '../../libs/member-store/src/redis/shards';

/** Leaves the job under test some of the processor. */
const TRAFFIC_PACE_MS = 50;

export const users = (count) => Array.from({ length: count }, (_, i) => `user-${i}`);

/** A sandbox on a running service, with ways to alter its stores behind the service's back. */
export async function damageable({ api, app, deployment }, settings = {}) {
  const program = await api.createProgram({ clock: '2026-01-01T12:00:00Z', ...settings });
  const { key } = app.get(Programs).cached(program.id);
  const { redis } = deployment;
  const flush = () => app.get(Outbox).flushAll();
  const spaceOf = (userId) => app.get(Shards).openAfresh(key, place(userId).partition);
  const bucketOf = async (userId) => bucketKey(await spaceOf(userId), place(userId).bucket);
  const getValue = async (userId) => redis.hgetBuffer(await bucketOf(userId), userId);
  const setValue = async (userId, value) => redis.hset(await bucketOf(userId), userId, value);

  return {
    program,
    key,
    flush,
    getValue,
    setValue,
    deleteValue: async (userId) => redis.hdel(await bucketOf(userId), userId),
    async alterRecord(userId, alter) {
      const value = await getValue(userId);
      await setValue(
        userId,
        Buffer.concat([value.subarray(0, 3), encodeRecord(alter(decodeRecord(value.subarray(3))))]),
      );
    },
    /** In the member's partition, and in their own slot unless another is given. */
    async setBit(userId, day, bit, slot?) {
      const offset = slot ?? (await getValue(userId)).readUIntBE(0, 3);
      await redis.setbit(dayKey(await spaceOf(userId), parseDay(day)), offset, bit);
    },
    /** `MINE` in the statement stands for this program's rows. */
    async sql(statement, values = []) {
      await flush();
      return deployment.query(statement.replace('MINE', `program_key = ${key}`), values);
    },
  };
}

/** Keeps members changing by both paths until the returned function is called. */
export function liveTraffic(program, userIds) {
  let isOver = false;
  const repeat = async (step) => {
    for (let round = 0; !isOver; round++) await Promise.all([step(round), sleep(TRAFFIC_PACE_MS)]);
  };
  const pick = (round) => program.user(userIds[round % userIds.length]);
  const newcomers = [];
  const workers = Promise.all([
    repeat(async (round) => {
      const ids = Array.from({ length: 3 }, (_, i) => `new-${round}-${i}`);
      await program.checkInAll(ids);
      newcomers.push(...ids);
    }),
    repeat((round) => pick(round).request('points', { amount: 1, reason: 'live' })),
    repeat(async (round) => {
      const { body } = await pick(7 * round).checkIn();
      if (round % 2 === 0) await pick(7 * round).send('DELETE', `/check-ins/${body.day}`);
    }),
    repeat(async () => {
      await program.user('fleeting').checkIn();
      await program.user('fleeting').send('DELETE', '');
    }),
  ]);
  return async () => {
    isOver = true;
    await workers;
    return newcomers;
  };
}
