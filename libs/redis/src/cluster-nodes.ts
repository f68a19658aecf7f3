import { ignore } from '@daymark/common';
import type { Cluster, Redis } from 'ioredis';
import { named } from './server-names';
import { dropWhenSilent } from './silence';

const CLOSED: readonly Cluster['status'][] = ['disconnecting', 'end'];

/** Mends what the options of ioredis cannot, in the connections that it makes to a Cluster's nodes. */
export function manageNodes(cluster: Cluster): void {
  cluster.on('+node', (node: Redis) => {
    // Whatever the options say, a node connects at its first command and queues that, for however long it takes.
    node.options.enableOfflineQueue = false;
    node.options.tls = named(node.options.tls, node.options.host);
    dropWhenSilent(node);
    if (!CLOSED.includes(cluster.status)) node.connect().catch(ignore);

    // Nobody awaits the ASKING before a redirected command, so its failure would end the process.
    const asking = node.asking.bind(node);
    node.asking = (): Promise<'OK'> => asking().catch(() => 'OK');
  });
}
