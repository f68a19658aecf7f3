import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LaunchError } from '../launch.error';

const ATTEMPTS = 6;
const MAX_PAUSE_MS = 200;
const LOCK_NAME = /^lock-(\d+)-\w+$/;

/**
 * Takes `dir` for this process, and returns the function that gives it up.
 *
 * Each contender listens on a socket of its own there, and wins if no other answers. The kernel closes the socket
 * of a killed process, so unlike a lock file it needs no time-out, and it works between containers too.
 */
export async function lockFolder(dir: string): Promise<() => void> {
  for (let attempt = 1; ; attempt++) {
    const name = `lock-${process.pid}-${randomBytes(6).toString('hex')}`;
    const server = createServer((socket) => socket.destroy()).unref();
    inFolder(dir, () => server.listen(name));
    await once(server, 'listening');
    const unlock = (): void => {
      rmSync(join(dir, name), { force: true });
      server.close();
    };

    const rival = await liveRival(dir, name);
    if (!rival) return unlock;
    unlock();
    if (attempt === ATTEMPTS) {
      throw new LaunchError(
        `Daymark is already running on ${dirname(dir)} (pid ${LOCK_NAME.exec(rival)?.[1] ?? 'unknown'}). ` +
          'Stop it, or choose another DAYMARK_DATA_DIR.',
      );
    }
    // Two that start together both step back. The random pause lets one of them through.
    await sleep(randomInt(MAX_PAUSE_MS));
  }
}

async function liveRival(dir: string, ownName: string): Promise<string | undefined> {
  for (const name of readdirSync(dir).filter((entry) => LOCK_NAME.test(entry) && entry !== ownName)) {
    if (await isListening(dir, name)) return name;
    rmSync(join(dir, name), { force: true });
  }
  return undefined;
}

async function isListening(dir: string, name: string): Promise<boolean> {
  const socket = inFolder(dir, () => connect(name));
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT', 'ENOTSOCK'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}

/** A socket's path is limited to about 100 bytes, so it is named from within its folder. */
function inFolder<T>(dir: string, action: () => T): T {
  const cwd = process.cwd();
  process.chdir(dir);
  try {
    return action();
  } finally {
    process.chdir(cwd);
  }
}
