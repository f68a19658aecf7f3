import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, report } from '../report';
import type { Daemon } from '../system/daemon';
import type { PrivateStore } from './private-store';

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;

/** Starts the store again whenever it dies, on the same port, until `done`. It does not stop the store. */
export async function keepRunning(store: PrivateStore, first: Daemon, done: AbortSignal): Promise<void> {
  const whenDone = once(done, 'abort');
  let daemon: Daemon | undefined = first;
  while (daemon) {
    await Promise.race([daemon.succeeded, whenDone]);
    daemon = done.aborted ? undefined : await restart(store, done);
  }
}

async function restart(store: PrivateStore, done: AbortSignal): Promise<Daemon | undefined> {
  report(`${store.name} has stopped. Starting it again`);
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      await sleep(pauseMs, undefined, { signal: done });
      // An attempt that timed out may still be running.
      await store.stop();
      const daemon = await store.start(done);
      report(`${store.name} is back`);
      return daemon;
    } catch (error) {
      if (done.aborted) return undefined;
      report(messageOf(error));
    }
  }
}
