import { connect, type Socket } from 'node:net';
import type { ConnectionConfig } from 'mariadb';

/** Opens the driver's sockets, so that they can be closed under it. Its own `destroy` waits for the server. */
export class Sockets {
  private readonly open = new Set<Socket>();

  for<Options extends ConnectionConfig>(options: Options): Options {
    const stream: ConnectionConfig['stream'] = (opened) => {
      const socket = connect({ host: options.host, port: options.port as number, noDelay: true });
      this.open.add(socket.once('close', () => this.open.delete(socket)));
      opened(undefined, socket);
    };
    return { ...options, stream };
  }

  /** The driver fails the queries in flight, and its pool connects anew. */
  closeAll(why: string): void {
    for (const socket of this.open) socket.destroy(timedOut(why));
  }
}

/** In the form of the network's own error, which every layer above knows for an outage. */
export function timedOut(why: string): Error {
  return Object.assign(new Error(why), { code: 'ETIMEDOUT' });
}
