import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import type { Product } from './products';

// Servers are often installed where a user's PATH does not look.
const SYSTEM_FOLDERS = [
  '/usr/local/sbin',
  '/usr/sbin',
  '/usr/libexec',
  '/opt/homebrew/opt/mysql@8.4/bin',
  '/usr/local/opt/mysql@8.4/bin',
  '/home/linuxbrew/.linuxbrew/opt/mysql@8.4/bin',
];

/** Where Daymark installs a product. All checkouts and data folders share it. */
export function cacheFolder(productName: string): string {
  return resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'daymark', productName.toLowerCase());
}

function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}

export function serverFolders(products: Product[]): string[] {
  return [...pathFolders(), ...products.map(({ name }) => join(cacheFolder(name), 'bin')), ...SYSTEM_FOLDERS];
}

export function findExecutables(commands: string[], folders = pathFolders()): string[] {
  return folders.flatMap((folder) => commands.map((command) => resolve(folder, command))).filter(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
