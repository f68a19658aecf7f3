import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';

const SWEEP_MS = 100;
/** Leaves the rest of a shutdown its time, which it needs to empty the journal. */
const REQUESTS_GET_MS = 15_000;

/**
 * Node closes idle connections only as the shutdown begins, and counts one that has not sent a request yet as busy.
 * Browsers and `fetch` open such spare ones. Either kind would hold the shutdown up, and so would a stalled download.
 */
export function drainOnClose(fastify: FastifyInstance): void {
  const { server } = fastify;
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));

  fastify.addHook('preClose', (done) => {
    const sweep = setInterval(() => {
      server.closeIdleConnections();
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    }, SWEEP_MS).unref();
    const cut = setTimeout(() => server.closeAllConnections(), REQUESTS_GET_MS).unref();
    server.once('close', () => {
      clearInterval(sweep);
      clearTimeout(cut);
    });
    done();
  });
}
