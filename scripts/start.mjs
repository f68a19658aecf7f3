import { createRequire } from 'module';
import { bootstrap } from './bootstrap.mjs';

const PARENT_CHECK_MS = 200;
const parent = process.ppid;

bootstrap();

// In this process, so that signals reach the launcher with nothing in between.
process.argv.splice(2, 0, 'serve');
createRequire(import.meta.url)('../apps/cli/daymark.js');

// npm's signals stop at the shell that it runs this in. When that shell dies, nobody is left to stop the service.
if (process.env.npm_lifecycle_event === 'start') {
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, PARENT_CHECK_MS).unref();
}
