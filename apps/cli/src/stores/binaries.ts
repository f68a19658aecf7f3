import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { LaunchError } from '../launch.error';
import { report } from '../report';
import { install, installHint } from './installer';
import { isAtLeast, type Product } from './products';
import { findExecutables, serverFolders } from './search-path';

const VERSION_TIMEOUT_MS = 30_000;

export interface Binary {
  product: Product;
  path: string;
  version: string;
}

/** Alternatives for one store, the preferred one first. */
export type Products = [Product, ...Product[]];

/** A supported program of one of `products`, installed first if this machine has none at all. */
export async function obtainBinary(products: Products): Promise<Binary> {
  const wanted = products.map(({ name, oldestVersion }) => `${name} ${oldestVersion}+`).join(' or ');
  let found = await findBinaries(products);
  if (found.length === 0) {
    report(`Found no ${wanted} on this machine.`);
    await install(products);
    found = await findBinaries(products);
  }
  const binary = found.find(isSupported);
  if (binary) return binary;

  throw new LaunchError(
    [
      ...found.map(({ path, product, version }) => `${path} is ${product.name} ${version}, which is too old.`),
      `Daymark needs ${wanted}. Install it with:`,
      `  ${installHint(products, { avoidSystemPackages: found.length > 0 })}`,
      ...(products[0].variable ? [`Or set ${products[0].variable} to a server of your own.`] : []),
    ].join('\n'),
  );
}

/** Every program of `products` on this machine, those on PATH first. */
export async function findBinaries(products: Product[]): Promise<Binary[]> {
  const candidates = serverFolders(products).flatMap((folder) =>
    products.flatMap((product) => findExecutables(product.commands, [folder]).map((path) => identify(product, path))),
  );
  return (await Promise.all(candidates)).filter((binary) => binary !== undefined);
}

async function identify(product: Product, path: string): Promise<Binary | undefined> {
  try {
    const { stdout } = await promisify(execFile)(path, ['--version'], { timeout: VERSION_TIMEOUT_MS });
    const version = product.versionPattern.exec(stdout)?.[1];
    return version ? { product, path, version } : undefined;
  } catch {
    report(`Passing over ${path}, which does not run.`);
    return undefined;
  }
}

export function isSupported({ product, version }: Binary): boolean {
  return isAtLeast(version, product.oldestVersion);
}
