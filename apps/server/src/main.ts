import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { ConfigError, describeError, ignore, readConfig, type Config } from '@daymark/common';
import { Threads, WorkerThread } from '@daymark/tasks';
import { collectDefaultMetrics } from 'prom-client';
import { createApp, describeWithoutStores } from './create-app';
import { JsonLogger } from './json-logger';

/** Within the 30 seconds that Kubernetes gives. Whatever was acknowledged is safe by then. */
const SHUTDOWN_TIMEOUT_MS = 25_000;

const logger = new JsonLogger();

async function serve(config: Config): Promise<void> {
  // Not in a module, or both threads would count the process.
  collectDefaultMetrics();
  const worker = availableParallelism() > 1 ? new WorkerThread(__filename) : undefined;
  // A fault in the set-up fails both threads, and this one words it best.
  worker?.ready.catch(ignore);
  const app = await createApp(config, logger, { threads: worker });
  await app.init();
  await worker?.ready;
  await app.listen(config.PORT, config.HOST);
  const url = await app.getUrl();
  logger.log(`Listening on ${url}`, 'Daymark');
  process.send?.({ url });

  await new Promise((resolve, reject) => {
    // `disconnect` means that the launcher has died.
    for (const event of ['SIGTERM', 'SIGINT', 'disconnect']) process.on(event, resolve);
    worker?.ended.catch(reject);
  });
  logger.log('Finishing the requests in flight', 'Daymark');
  setTimeout(() => process.exit(1), SHUTDOWN_TIMEOUT_MS);
  // In this order, since the last exports and replays need the worker.
  await app.close();
  await worker?.stop();
}

async function work(parent: MessagePort, config: Config): Promise<void> {
  const threads = new Threads('worker', workerData as Uint8Array);
  const app = await (await createApp(config, logger, { threads })).init();
  await WorkerThread.serve(parent, threads);
  await app.close();
}

async function run(): Promise<void> {
  const [flag, file] = process.argv.slice(2);
  if (flag === '--openapi' && file) {
    writeFileSync(file, JSON.stringify(await describeWithoutStores()));
    return;
  }
  const config = readConfig(process.env);
  await (parentPort ? work(parentPort, config) : serve(config));
}

run().then(
  () => process.exit(0),
  (error: unknown) => {
    if (parentPort) throw error;
    const isExpected = error instanceof ConfigError || (error as NodeJS.ErrnoException).syscall !== undefined;
    logger.fatal(isExpected ? describeError(error) : ((error as Error).stack ?? error), 'Daymark');
    process.exit(1);
  },
);
