import type { Connection } from 'mariadb';
import { LaunchError } from '../launch.error';
import { isAtLeast, MARIADB, MYSQL, type Product } from '../stores/products';

export interface ServerVersion {
  readonly product: Product;
  readonly version: string;
}

/** Refuses a server that is too old. */
export async function supportedServer(connection: Connection): Promise<ServerVersion> {
  const [{ text }] = await connection.query<[{ text: string }]>('SELECT VERSION() AS text');
  const product = text.includes('MariaDB') ? MARIADB : MYSQL;
  const version = /^[\d.]*/.exec(text)?.[0] ?? '';
  if (isAtLeast(version, product.oldestVersion)) return { product, version };
  throw new LaunchError(
    `The server in DATABASE_URL is ${product.name} ${version}, and Daymark needs ${product.oldestVersion} or later. ` +
      'Upgrade it, or name another. Nothing was changed.',
  );
}
