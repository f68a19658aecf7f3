import { spawn } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { report, shellWord } from '../report';
import { MICROMAMBA, type PackageManager, presentManagers } from './package-managers';
import { type Product, REDIS } from './products';
import { cacheFolder, findExecutables } from './search-path';

interface Recipe {
  manager: PackageManager;
  product: Product;
  commands: string[][];
}

/** Tries this machine's package managers in turn, until one has installed one of `products`. */
export async function install(products: Product[]): Promise<void> {
  if (products.includes(REDIS) && linkDebianRedis()) return;
  const isRoot = process.getuid?.() === 0;
  for (const recipe of recipes(products, presentManagers())) {
    if (!recipe.manager.isAutomatic || (recipe.manager.needsRoot && !isRoot)) continue;
    report(`Installing ${recipe.product.name}, which is needed only once: ${commandLine(recipe)}`);
    if (await follow(recipe)) return;
    report(`${recipe.manager.command} could not install ${recipe.product.name}.`);
  }
}

/** The command that installs one of `products` on this system. */
export function installHint(products: Product[], { avoidSystemPackages = false } = {}): string {
  const managers = presentManagers().filter(({ needsRoot }) => !(needsRoot && avoidSystemPackages));
  const [recipe] = recipes(products, [...managers, MICROMAMBA]);
  return recipe ? commandLine(recipe) : "your system's package manager";
}

function recipes(products: Product[], managers: PackageManager[]): Recipe[] {
  return managers.flatMap((manager) =>
    products.flatMap((product) => {
      const packages = product.packages[manager.source]?.split(' ');
      if (!packages) return [];
      const commands = manager.calls(packages, cacheFolder(product.name)).map((args) => [manager.command, ...args]);
      return [{ manager, product, commands }];
    }),
  );
}

function commandLine({ manager, commands }: Recipe): string {
  const sudo = manager.needsRoot && process.getuid?.() !== 0 ? 'sudo ' : '';
  return commands.map((words) => sudo + words.map(shellWord).join(' ')).join(' && ');
}

async function follow({ manager, product, commands }: Recipe): Promise<boolean> {
  // Whatever is there is an installation that was cut short, and conda refuses to build on one.
  if (manager.source === 'conda') rmSync(cacheFolder(product.name), { recursive: true, force: true });
  for (const command of commands) {
    if (!(await runVisibly(command))) return false;
  }
  if (manager.source === 'apt' && product === REDIS) return linkDebianRedis();
  return true;
}

function runVisibly([command = '', ...args]: string[]): Promise<boolean> {
  return new Promise((resolve) => {
    spawn(command, args, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
      .once('error', () => resolve(false))
      .once('exit', (status) => resolve(status === 0));
  });
}

/** Debian's redis-server is a link to a binary in redis-tools, which acts by the name it is called by. */
function linkDebianRedis(): boolean {
  const [binary] = findExecutables(['redis-check-rdb']);
  if (!binary) return false;
  const folder = join(cacheFolder(REDIS.name), 'bin');
  mkdirSync(folder, { recursive: true });
  rmSync(join(folder, 'redis-server'), { force: true });
  symlinkSync(binary, join(folder, 'redis-server'));
  report(`Using ${binary} as redis-server.`);
  return true;
}
