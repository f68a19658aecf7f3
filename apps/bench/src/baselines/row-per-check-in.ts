import type { PrismaClient } from '../generated/client';

const DAY_MS = 86_400_000;
/** More requests wait than the pool has connections. */
const PATIENT = { maxWait: 20_000, timeout: 20_000 };

export const BASELINE_TABLES = [
  `CREATE TABLE IF NOT EXISTS baseline_check_in (id BIGINT AUTO_INCREMENT PRIMARY KEY, user_id BIGINT NOT NULL,
     day DATE NOT NULL, streak INT NOT NULL, points INT NOT NULL, UNIQUE (user_id, day))`,
  'CREATE TABLE IF NOT EXISTS baseline_wallet (user_id BIGINT PRIMARY KEY, points INT NOT NULL)',
];

/** One Prisma transaction that reads the last row, inserts one and adds the points. */
export function checkInByRow(prisma: PrismaClient, id: string): Promise<{ streak: number } | null> {
  const [userId, today] = [BigInt(id), Math.floor(Date.now() / DAY_MS) * DAY_MS];
  return prisma.$transaction(async (sql) => {
    const last = await sql.checkIn.findFirst({ where: { userId }, orderBy: { day: 'desc' } });
    if (last?.day.getTime() === today) return null;
    const streak = last?.day.getTime() === today - DAY_MS ? last.streak + 1 : 1;
    await sql.checkIn.create({ data: { userId, day: new Date(today), streak, points: streak } });
    await sql.wallet.upsert({
      where: { userId },
      create: { userId, points: streak },
      update: { points: { increment: streak } },
    });
    return { streak };
  }, PATIENT);
}
