import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { LaunchError } from '../launch.error';

export const LOOPBACK = '127.0.0.1';

// Below the ports of outgoing connections, one of which could otherwise take the port of a store that is
// restarting. The same holds for a Redis Cluster node's second port, 10,000 higher.
const FIRST_PORT = 20_000;
const LAST_PORT = 22_767;
const ATTEMPTS = 100;

/**
 * A free TCP port that no other call gets, in any process, until this process ends.
 *
 * A store does not listen while it sets up or restarts, so its port looks free. The UDP port of the same number marks
 * it as taken: that is in no server's way, and the kernel gives it up however this process ends.
 */
export async function reservePort(): Promise<number> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const port = randomInt(FIRST_PORT, LAST_PORT + 1);
    const mark = createSocket('udp4').unref();
    if ((await listens(mark.bind(port, LOOPBACK))) && (await isFree(port))) return port;
    mark.close();
  }
  throw new LaunchError(`Found no free port on ${LOOPBACK} between ${FIRST_PORT} and ${LAST_PORT}.`);
}

export async function isFree(port: number): Promise<boolean> {
  const probe = createServer((socket) => socket.destroy());
  if (!(await listens(probe.listen(port, LOOPBACK)))) return false;
  await once(probe.close(), 'close');
  return true;
}

function listens(socket: NodeJS.EventEmitter): Promise<boolean> {
  return once(socket, 'listening').then(
    () => true,
    () => false,
  );
}
