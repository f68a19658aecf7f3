import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { LaunchError } from '../launch.error';

export const LOOPBACK = '127.0.0.1';

// Below the ports of outgoing connections, one of which could otherwise take the port of a store that is
// restarting. The same holds for a Redis Cluster node's second port, 10,000 higher.
const FIRST_PORT = 20_000;
const LAST_PORT = 22_767;
const ATTEMPTS = 100;

export async function freePort(): Promise<number> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const port = randomInt(FIRST_PORT, LAST_PORT + 1);
    if (await isFree(port)) return port;
  }
  throw new LaunchError(`Found no free port on ${LOOPBACK} between ${FIRST_PORT} and ${LAST_PORT}.`);
}

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = createServer();
    probe.once('error', () => resolve(false));
    probe.listen(port, LOOPBACK, () => probe.close(() => resolve(true)));
  });
}
