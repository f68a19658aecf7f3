import { obtainBinary } from '../../apps/cli/src/stores/binaries';
import { MARIADB_TOOLS, MYSQL_TOOLS } from '../../apps/cli/src/stores/products';
import { obtainChromium } from './chromium';
import { startMysql, startRedis, type TestStore } from './stores';

declare global {
  var sharedStores: Map<string, TestStore>;
}

export default async function startSharedStores() {
  // No test may reach the servers or the data that the developer works with.
  delete process.env.REDIS_URL;
  delete process.env.DATABASE_URL;
  delete process.env.DAYMARK_DATA_DIR;

  process.env.TEST_CHROMIUM ||= obtainChromium();
  // Here, or two test files might install them at once.
  await obtainBinary([MYSQL_TOOLS, MARIADB_TOOLS]);

  globalThis.sharedStores = new Map();
  const starters = { TEST_REDIS_URL: startRedis, TEST_DATABASE_URL: startMysql };
  for (const [variable, start] of Object.entries(starters)) {
    if (process.env[variable]) continue;
    const store = await start();
    globalThis.sharedStores.set(variable, store);
    process.env[variable] = store.url;
  }
}
