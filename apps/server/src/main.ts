import { ConfigError, describeError, readConfig } from '@daymark/common';
import { createApp } from './create-app';
import { JsonLogger } from './json-logger';

/** Within the 30 seconds that Kubernetes gives. Whatever was acknowledged is safe by then. */
const SHUTDOWN_TIMEOUT_MS = 25_000;

const logger = new JsonLogger();

async function serve(): Promise<void> {
  const config = readConfig(process.env);
  const app = await createApp(config, logger);
  await app.listen(config.PORT, config.HOST);
  const url = await app.getUrl();
  logger.log(`Listening on ${url}`, 'Daymark');
  process.send?.({ url });

  await new Promise((resolve) => {
    // `disconnect` means that the launcher has died.
    for (const event of ['SIGTERM', 'SIGINT', 'disconnect']) process.on(event, resolve);
  });
  logger.log('Finishing the requests in flight', 'Daymark');
  setTimeout(() => process.exit(1), SHUTDOWN_TIMEOUT_MS);
  await app.close();
}

serve().then(
  () => process.exit(0),
  (error: unknown) => {
    const isExpected = error instanceof ConfigError || (error as NodeJS.ErrnoException).syscall !== undefined;
    logger.fatal(isExpected ? describeError(error) : ((error as Error).stack ?? error), 'Daymark');
    process.exit(1);
  },
);
