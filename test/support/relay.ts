import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { ignore } from '@daymark/common';

/** A port that leads to a local store, as a host name does: moving it changes only where new connections go. */
export async function relayTo(storeUrl: string) {
  const url = new URL(storeUrl);
  let port: number | null = Number(url.port);
  const links = new Map<Socket, Socket>();
  const server = createServer((client) => {
    client.on('error', ignore);
    if (port === null) return void client.destroy();
    const store = connect(port, '127.0.0.1').on('error', () => client.destroy());
    links.set(client, store);
    client.on('close', () => (links.delete(client), store.destroy()));
    client.pipe(store).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  url.port = String((server.address() as AddressInfo).port);
  return {
    url: url.href,
    connections: () => links.size,
    /** Null turns new connections away. */
    moveTo: (next: number | null) => (port = next),
    /** The open connections stay open, and carry nothing more. */
    silence: () => links.forEach((store, client) => (client.unpipe().resume(), store.unpipe().destroy())),
    cut: () => links.forEach((_, client) => client.destroy()),
  };
}
